// A street, a shower, a dog and a postie, whose mind is postie.role.
#include <greenroom/greenroom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The build that is shipped leaves this undefined, and has no use for Greenroom::debug.
#ifdef WITH_STUDIO
#include <greenroom/debug.h>
#include <threads.h>
#endif

// Everything that the game knows. It is plain data, so saving it is a copy.
typedef struct World {
    int second, position, destination;
    gr_entity postie;
    gr_ticket walk;   // The walk in progress, or zero.
    bool minds_rain;  // Whether the sensor is on.
} World;

typedef struct File {
    char bytes[1 << 16];
    size_t size;
} File;

static void require(bool condition, const char* problem) {
    if (condition) return;
    fprintf(stderr, "%s\n", problem);
    exit(1);
}

static void check(const gr_cast* cast, gr_status status) {
    require(status == GR_OK, gr_last_error(cast));
}

#ifdef WITH_STUDIO
static gr_debugger* debugger;

static void admit_the_studio(gr_cast* cast) {
    gr_error error;
    require(gr_start_debugging(cast, NULL, &debugger, &error) == GR_OK, error.message);
    printf("To watch, run: %s --scripts .\n", gr_attach_command(debugger));
}

// The game keeps to real time only when there may be someone watching.
static void end_frame(void) {
    fflush(stdout);
    if (debugger) thrd_sleep(&(struct timespec){.tv_sec = 1}, NULL);
}

static void dismiss_the_studio(void) {
    if (!debugger) return;
    puts("Press Enter to quit.");
    fflush(stdout);
    getchar();
    gr_stop_debugging(debugger);
}
#else
#define admit_the_studio(cast) require(false, "This was built without WITH_STUDIO.")
#define end_frame()
#define dismiss_the_studio()
#endif

static gr_term term(const gr_cast* cast, const char* name) {
    return (gr_term){.name = gr_find_name(gr_program_of(cast), name)};
}

static gr_program* compile(const char* path) {
    static File script;
    FILE* file = fopen(path, "rb");
    require(file != NULL, "Cannot open the script.");
    script.size = fread(script.bytes, 1, sizeof script.bytes, file);
    fclose(file);

    const gr_source source = {"postie", path, script.bytes, script.size};
    const gr_compile_options options = {
        .size = sizeof options, .sources = &source, .source_count = 1};
    gr_program* program = NULL;
    gr_diagnostics* diagnostics = NULL;
    gr_compile(&options, &program, &diagnostics);
    for (size_t i = 0; gr_diagnostic_at(diagnostics, i); ++i) {
        fputs(gr_diagnostic_at(diagnostics, i)->rendered, stderr);
    }
    gr_destroy_diagnostics(diagnostics);
    require(program != NULL, "The script does not compile.");
    return program;
}

static void obey(const gr_cast* cast, World* world, const gr_output* output) {
    if (output->kind == GR_ACTION_START && output->term.name == term(cast, "walk").name) {
        world->walk = output->ticket;
        world->destination = (int)output->term.arguments[0].as.number;
    }
    if (output->kind == GR_ACTION_CANCEL && output->ticket == world->walk) world->walk = 0;
    if (output->kind == GR_SENSOR_ON) world->minds_rain = true;
    if (output->kind == GR_SENSOR_OFF) world->minds_rain = false;
    if (output->kind == GR_OUTPUT_LINE || output->kind == GR_OUTPUT_ERROR) {
        printf("%2d s, at number %d: %s\n", world->second, world->position, output->text);
    }
}

// Each frame, a whole second here: move the world, tell the cast, step it, and do as it asks.
static void play_until(gr_cast* cast, World* world, int last_second) {
    while (world->second < last_second) {
        ++world->second;
        if (world->walk && world->position != world->destination) {
            world->position += world->position < world->destination ? 1 : -1;
        }
        if (world->walk && world->position == world->destination) {
            check(cast, gr_report(cast, world->postie, world->walk, GR_DONE, NULL, GR_NOW));
            world->walk = 0;
        }
        if (world->minds_rain) {
            const gr_value wet = {GR_BOOLEAN, {.boolean = world->second >= 5 && world->second < 8}};
            check(cast, gr_set_sensor(cast, world->postie, term(cast, "raining"), &wet, GR_NOW));
        }
        check(cast, gr_step(cast, GR_SECOND, GR_UNLIMITED));
        for (const gr_output* output; (output = gr_next_output(cast));) obey(cast, world, output);
        end_frame();
    }
}

static bool keep(void* user, gr_bytes bytes) {
    File* file = user;
    if (bytes.size > sizeof file->bytes) return false;
    memcpy(file->bytes, bytes.data, bytes.size);
    file->size = bytes.size;
    return true;
}

static void load(gr_cast* cast, World* world, gr_bytes save) {
    gr_save_info info;
    gr_error error;
    require(gr_inspect_save(save, &info, &error) == GR_OK, error.message);
    require(info.world.size == sizeof *world, "That save is from another game.");
    check(cast, gr_load(cast, save));
    memcpy(world, info.world.data, sizeof *world);
}

int main(int argc, char** argv) {
    const bool has_studio = argc > 1 && strcmp(argv[1], "--studio") == 0;
    gr_program* program = compile(argc > 1 + has_studio ? argv[1 + has_studio] : "postie.role");
    gr_cast* cast = NULL;
    gr_error error;
    require(gr_create_cast(program, NULL, &cast, &error) == GR_OK, error.message);
    World world = {0};
    check(cast, gr_spawn(cast, gr_find_name(program, "Postie"), "pat", NULL, 0, &world.postie));
    if (has_studio) admit_the_studio(cast);
    play_until(cast, &world, 10);

    printf("Saving, on the way from number %d to number %d.\n", world.position, world.destination);
    static File save;
    check(cast, gr_save(cast, (gr_bytes){&world, sizeof world}, (gr_sink){keep, &save}));

    puts("You let the dog out.");
    check(cast, gr_notify(cast, world.postie, term(cast, "barked"), GR_NOW));
    play_until(cast, &world, 20);

    puts("You load the save, and keep the dog in.");
    load(cast, &world, (gr_bytes){save.bytes, save.size});
    play_until(cast, &world, 20);

    dismiss_the_studio();
    gr_destroy_cast(cast);
    gr_destroy_program(program);
    return 0;
}
