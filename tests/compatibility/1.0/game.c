// A game as it was written for release 1.0. Run in this folder, it opens what that release stored.
// With --store it wrote those files.
#include <greenroom/greenroom.h>
#include <greenroom/lines.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What sizeof gave for a struct of options in 1.0, whose last member was this one.
#define SIZE_UP_TO(type, last)                                                                    \
    ((offsetof(type, last) + sizeof(((type*)NULL)->last) + _Alignof(type) - 1) / _Alignof(type) * \
     _Alignof(type))

static gr_error error;

static void insist(bool condition, const char* problem) {
    if (condition) return;
    printf("Failed: %s\n", problem);
    exit(1);
}

static void expect_ok(const gr_cast* cast, gr_status status) {
    insist(status == GR_OK, cast ? gr_last_error(cast) : error.message);
}

// It lasts until the next call.
static gr_bytes contents(const char* path) {
    static char bytes[1 << 20];
    FILE* file = fopen(path, "rb");
    insist(file != NULL, path);
    const gr_bytes read = {bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    return read;
}

static bool append(void* file, gr_bytes bytes) {
    return fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fflush(file) == 0;
}

static gr_sink into(const char* path) {
    FILE* file = fopen(path, "wb");
    insist(file != NULL, path);
    return (gr_sink){append, file};
}

static gr_name name_of(const gr_cast* cast, const char* text) {
    return gr_find_name(gr_program_of(cast), text);
}

static gr_program* stored_program(const char* path) {
    gr_program* program = NULL;
    expect_ok(NULL, gr_load_program(contents(path), &program, &error));
    return program;
}

static gr_program* compiled_program(void) {
    const gr_bytes script = contents("fold/fold.role");
    const gr_source source = {"fold", "fold/fold.role", script.data, script.size};
    const gr_compile_options options = {
        .size = SIZE_UP_TO(gr_compile_options, user), .sources = &source, .source_count = 1};
    gr_program* program = NULL;
    insist(gr_compile(&options, &program, NULL) == GR_OK, "the script does not compile");
    return program;
}

// The cast has the only hold on the program afterwards.
static gr_cast* cast_of(gr_program* program) {
    const gr_cast_options options = {
        .size = SIZE_UP_TO(gr_cast_options, jobs), .seed = 7, .trace = true};
    gr_cast* cast = NULL;
    expect_ok(NULL, gr_create_cast(program, &options, &cast, &error));
    gr_destroy_program(program);
    return cast;
}

static void tell_outputs(gr_cast* cast) {
    for (const gr_output* output; (output = gr_next_output(cast));) {
        const char* who = gr_entity_name(cast, output->who);
        const char* what = gr_name_text(gr_program_of(cast), output->term.name);
        if (output->kind == GR_ACTION_START) printf("  %s starts %s\n", who, what);
        if (output->kind == GR_ACTION_CANCEL) printf("  %s stops %s\n", who, what);
        if (output->kind == GR_OUTPUT_ERROR) printf("  %s goes wrong: %s\n", who, output->text);
        if (output->kind != GR_OUTPUT_LINE) continue;
        const gr_line* line = gr_find_line(gr_program_of(cast), output->text, output->place);
        printf("  %s says \"%s\" @%s\n", who, output->text, line ? line->id : "");
    }
}

static void play_a_second(gr_cast* cast) {
    expect_ok(cast, gr_step(cast, GR_SECOND, GR_UNLIMITED));
    tell_outputs(cast);
}

// The dog has been seen, and the sheep is in the middle of running from it.
static gr_entity begin(gr_cast* cast) {
    const gr_argument greeting = {name_of(cast, "greeting"), {GR_TEXT, {.text = "Baa"}}};
    gr_entity dolly;
    gr_entity rex;
    expect_ok(cast, gr_spawn(cast, name_of(cast, "Sheep"), "dolly", &greeting, 1, &dolly));
    expect_ok(cast, gr_spawn(cast, name_of(cast, "Dog"), "rex", NULL, 0, &rex));

    const gr_vector corners[] = {{4, 2, 0}, {5, 9, 3}};
    const gr_obstacle barn = {
        .shape = GR_BOX, .flags = GR_SOLID | GR_OPAQUE, .corner_count = 2, .corners = corners};
    const gr_scenery scenery = {.size = SIZE_UP_TO(gr_scenery, obstacle_count),
                                .cell = 1,
                                .obstacles = &barn,
                                .obstacle_count = 1};
    expect_ok(cast, gr_set_scenery(cast, &scenery));
    gr_appearance bodies[] = {{.entity = dolly, .size = {1, 1, 1}},
                              {.entity = rex, .position = {8, 6, 0}, .size = {1, 1, 1}}};
    expect_ok(cast, gr_set_appearances(cast, bodies, 2));
    play_a_second(cast);

    const gr_value hunger = {GR_NUMBER, {.number = 5}};
    const gr_term sensor = {.name = name_of(cast, "hunger")};
    expect_ok(cast, gr_set_sensor(cast, dolly, sensor, &hunger, GR_NOW));
    bodies[1].position.y = 0;
    expect_ok(cast, gr_set_appearances(cast, bodies, 2));
    play_a_second(cast);
    return dolly;
}

// Whoever has begun so is whistled for, and gets away.
static void finish(gr_cast* cast) {
    const gr_entity dolly = gr_find_entity(cast, "dolly");
    expect_ok(cast, gr_resend(cast, dolly));
    expect_ok(cast, gr_step(cast, 0, GR_UNLIMITED));
    for (const gr_output* output; (output = gr_next_output(cast));) {
        if (output->kind == GR_ACTION_START)
            expect_ok(cast, gr_report(cast, dolly, output->ticket, GR_DONE, NULL, GR_NOW));
    }
    expect_ok(cast, gr_notify(cast, dolly, (gr_term){.name = name_of(cast, "whistled")}, GR_NOW));
    play_a_second(cast);
    gr_destroy_cast(cast);
}

static void store(void) {
    gr_cast* cast = cast_of(compiled_program());
    expect_ok(cast, gr_save_program(gr_program_of(cast), into("fold.program")));
    const gr_recording_options recording = {
        .size = SIZE_UP_TO(gr_recording_options, snapshot_every),
        .sink = into("fold.records"),
        .snapshot_every = GR_SECOND};
    expect_ok(cast, gr_start_recording(cast, &recording));
    const gr_entity dolly = begin(cast);
    expect_ok(cast, gr_save(cast, (gr_bytes){"level 3", 7}, into("fold.save")));
    expect_ok(cast, gr_save_mind(cast, dolly, (gr_bytes){NULL, 0}, into("dolly.save")));
    finish(cast);
}

static void carry_on_from_the_save(gr_program* program) {
    gr_cast* cast = cast_of(program);
    const gr_bytes save = contents("fold.save");
    gr_save_info info;
    expect_ok(NULL, gr_inspect_save(save, &info, &error));
    printf("  %.*s, at %d s\n", (int)info.world.size, (const char*)info.world.data,
           (int)(info.time / GR_SECOND));
    expect_ok(cast, gr_load(cast, save));
    insist(gr_change_at(cast, 0) == NULL, "something could not be kept");
    finish(cast);
}

static void carry_on_from_one_mind(void) {
    gr_cast* cast = cast_of(compiled_program());
    gr_entity rex;
    gr_entity dolly;
    expect_ok(cast, gr_spawn(cast, name_of(cast, "Dog"), "rex", NULL, 0, &rex));
    expect_ok(cast, gr_reserve(cast, name_of(cast, "Sheep"), "dolly", &dolly));
    expect_ok(cast, gr_step(cast, 5 * GR_SECOND, GR_UNLIMITED));
    const gr_load_mind_options options = {.size = SIZE_UP_TO(gr_load_mind_options, user)};
    expect_ok(cast, gr_load_mind(cast, dolly, contents("dolly.save"), &options));
    finish(cast);
}

static gr_bytes take_record(gr_bytes* rest) {
    gr_record_info info;
    expect_ok(NULL, gr_inspect_record(*rest, &info, &error));
    const gr_bytes record = {rest->data, info.size};
    *rest = (gr_bytes){(const char*)rest->data + info.size, rest->size - info.size};
    return record;
}

static void replay_the_recording(void) {
    gr_bytes rest = contents("fold.records");
    const gr_bytes program = take_record(&rest);
    gr_replay* replay = NULL;
    expect_ok(NULL, gr_create_replay(program, take_record(&rest), NULL, &replay, &error));
    gr_cast* cast = gr_replay_cast(replay);
    while (rest.size > 0) {
        expect_ok(cast, gr_feed_replay(replay, take_record(&rest)));
        gr_replay_progress progress = GR_REPLAY_STEPPED;
        while (progress == GR_REPLAY_STEPPED) {
            expect_ok(cast, gr_step_replay(replay, 60 * GR_SECOND, &progress));
            if (progress == GR_REPLAY_STEPPED) tell_outputs(cast);
        }
    }
    gr_destroy_replay(replay);
}

static void play_the_juggler(void) {
    gr_cast* cast = cast_of(stored_program("fair.program"));
    gr_entity jo;
    expect_ok(cast, gr_spawn(cast, name_of(cast, "Juggler"), "jo", NULL, 0, &jo));
    for (int second = 0; second < 10; ++second) play_a_second(cast);

    gr_translation* french = NULL;
    expect_ok(NULL, gr_load_translation(contents("fair/lines/fr.po"), &french, &error));
    char line[80];
    gr_translate(gr_program_of(cast), french, "Rain!", (gr_place){NULL, 0, 0}, line, sizeof line);
    printf("  in French, \"%s\"\n", line);
    gr_destroy_translation(french);
    gr_destroy_cast(cast);
}

int main(int argc, char** argv) {
    if (argc > 1 && strcmp(argv[1], "--store") == 0) {
        store();
        return 0;
    }
    puts("The save, under the stored program:");
    carry_on_from_the_save(stored_program("fold.program"));
    puts("The save, under the script:");
    carry_on_from_the_save(compiled_program());
    puts("One mind:");
    carry_on_from_one_mind();
    puts("The recording:");
    replay_the_recording();
    puts("A larger program:");
    play_the_juggler();
    return 0;
}
