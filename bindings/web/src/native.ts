// The C API as WebAssembly has it. The build exports exactly the calls that are declared here.
// A struct that is passed by value goes by its address, and an entity as its bits.

export type Pointer = number;
type Status = number;
type Bits = bigint;
type Micros = bigint;

export interface Native {
    HEAPU8: Uint8Array;
    addFunction(callback: (...parts: never[]) => unknown, signature: string): Pointer;
    removeFunction(callback: Pointer): void;
    _malloc(size: number): Pointer;
    _free(memory: Pointer): void;

    _gr_version(): Pointer;
    _gr_compile(options: Pointer, program: Pointer, diagnostics: Pointer): Status;
    _gr_diagnostic_at(diagnostics: Pointer, index: number): Pointer;
    _gr_destroy_diagnostics(diagnostics: Pointer): void;
    _gr_save_program(program: Pointer, sink: Pointer): Status;
    _gr_load_program(bytes: Pointer, program: Pointer, error: Pointer): Status;
    _gr_destroy_program(program: Pointer): void;
    _gr_find_name(program: Pointer, text: Pointer): number;
    _gr_name_text(program: Pointer, name: number): Pointer;
    _gr_declaration_at(program: Pointer, index: number): Pointer;

    _gr_create_cast(program: Pointer, options: Pointer, cast: Pointer, error: Pointer): Status;
    _gr_destroy_cast(cast: Pointer): Status;
    _gr_program_of(cast: Pointer): Pointer;
    _gr_last_error(cast: Pointer): Pointer;
    _gr_spawn(
        cast: Pointer,
        kind: number,
        name: Pointer,
        given: Pointer,
        count: number,
        entity: Pointer,
    ): Status;
    _gr_despawn(cast: Pointer, entity: Bits): Status;
    _gr_entity_name(cast: Pointer, entity: Bits): Pointer;
    _gr_entity_kind(cast: Pointer, entity: Bits): number;
    _gr_next_entity(cast: Pointer, previous: Bits): Bits;

    _gr_notify(cast: Pointer, who: Bits, event: Pointer, at: Micros): Status;
    _gr_believe(cast: Pointer, who: Bits, fact: Pointer, value: Pointer, at: Micros): Status;
    _gr_forget(cast: Pointer, who: Bits, fact: Pointer, at: Micros): Status;
    _gr_set_sensor(cast: Pointer, who: Bits, sensor: Pointer, value: Pointer, at: Micros): Status;
    _gr_set_variable(
        cast: Pointer,
        who: Bits,
        variable: Pointer,
        value: Pointer,
        at: Micros,
    ): Status;
    _gr_add_goal(
        cast: Pointer,
        who: Bits,
        goal: Pointer,
        priority: number,
        importance: number,
        at: Micros,
    ): Status;
    _gr_drop_goal(cast: Pointer, who: Bits, goal: Pointer, at: Micros): Status;
    _gr_report(
        cast: Pointer,
        who: Bits,
        ticket: number,
        progress: number,
        value: Pointer,
        at: Micros,
    ): Status;
    _gr_set_scenery(cast: Pointer, scenery: Pointer): Status;
    _gr_set_appearances(cast: Pointer, appearances: Pointer, count: number): Status;

    _gr_step(cast: Pointer, elapsed: Micros, budget: bigint): Status;
    _gr_now(cast: Pointer): Micros;
    _gr_next_output(cast: Pointer): Pointer;

    _gr_save(cast: Pointer, world: Pointer, sink: Pointer): Status;
    _gr_load(cast: Pointer, save: Pointer): Status;
    _gr_inspect_save(save: Pointer, info: Pointer, error: Pointer): Status;
    _gr_resend(cast: Pointer, who: Bits): Status;
    _gr_reload(cast: Pointer, program: Pointer): Status;
    _gr_start_recording(cast: Pointer, options: Pointer): Status;
    _gr_stop_recording(cast: Pointer): Status;

    _gr_get_variable(cast: Pointer, who: Bits, variable: Pointer, value: Pointer): Status;
    _gr_get_fact(cast: Pointer, who: Bits, fact: Pointer, value: Pointer): Status;
    _gr_why(cast: Pointer, who: Bits, about: number): Status;
    _gr_reason_at(cast: Pointer, index: number): Pointer;
    _gr_hash(cast: Pointer): bigint;

    _gr_find_line(program: Pointer, text: Pointer, place: Pointer): Pointer;
    _gr_line_at(program: Pointer, index: number): Pointer;
    _gr_load_translation(po: Pointer, translation: Pointer, error: Pointer): Status;
    _gr_destroy_translation(translation: Pointer): void;
    _gr_translation_language(translation: Pointer): Pointer;
    _gr_translate(
        program: Pointer,
        translation: Pointer,
        text: Pointer,
        place: Pointer,
        buffer: Pointer,
        size: number,
    ): number;
    _gr_check_translation(translation: Pointer, line: Pointer, note: Pointer): number;
}
