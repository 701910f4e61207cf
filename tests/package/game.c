// Prints the first things that a Hopper does. With COMPILES it is given the script, and otherwise
// the compiled program.
#include <greenroom/greenroom.h>
#include <stdio.h>

static gr_status open_program(const char* bytes, size_t size, gr_program** program,
                              gr_error* error) {
#ifdef COMPILES
    const gr_source source = {"hopper", "hopper.role", bytes, size};
    const gr_compile_options options = {sizeof options, &source, 1, NULL, NULL};
    *error = (gr_error){"the script does not compile"};
    return gr_compile(&options, program, NULL);
#else
    return gr_load_program((gr_bytes){bytes, size}, program, error);
#endif
}

int main(int argc, char** argv) {
    static char bytes[1 << 20];
    FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) return 2;
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    gr_program* program = NULL;
    gr_cast* cast = NULL;
    gr_error error;
    if (open_program(bytes, size, &program, &error) ||
        gr_create_cast(program, NULL, &cast, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    gr_entity hopper;
    gr_spawn(cast, gr_find_name(program, "Hopper"), NULL, NULL, 0, &hopper);
    gr_step(cast, GR_SECOND, GR_UNLIMITED);
    for (const gr_output* output; (output = gr_next_output(cast));) {
        puts(output->kind == GR_OUTPUT_LINE ? output->text
                                            : gr_name_text(program, output->term.name));
    }
    gr_destroy_cast(cast);
    gr_destroy_program(program);
    return 0;
}
