// Line breakpoints, which the show numbers by the files as they are saved.
import type { Breakpoint } from "../protocol";
import { notify } from "../state/notices";
import { breakpoints, setBreakpoints } from "../state/show";
import type { Difference } from "./difference";
import { isScript } from "./languages";
import type { Sheet } from "./sheet";

export type LineBreakpoint = Extract<Breakpoint, { kind: "line" }>;

export function isIn(file: string): (breakpoint: Breakpoint) => breakpoint is LineBreakpoint {
    return (breakpoint): breakpoint is LineBreakpoint =>
        breakpoint.kind === "line" && breakpoint.file === file;
}

// Each change replaces the whole list, so it must see the result of the one before.
let latestChange: Promise<unknown> = Promise.resolve();

function change(edit: (all: Breakpoint[]) => Breakpoint[]): void {
    latestChange = latestChange.then(() => setBreakpoints(edit(breakpoints.value)));
}

/** `line` is as the editor shows it. */
export function toggleBreakpoint(sheet: Sheet, line: number): void {
    const { file } = sheet;
    if (!isScript(file)) return;
    const edits = sheet.edits.value;
    const isHere = (each: Breakpoint): boolean =>
        isIn(file)(each) && edits.follow(each.line) === line;
    const savedLine = edits.trace(line);
    if (savedLine === null) {
        notify("This line is new", { help: "save the file, and then set the breakpoint" });
    } else if (!breakpoints.value.some(isHere) && /^\s*(#|$)/.test(edits.after[line - 1] ?? "")) {
        notify("Nothing happens on this line", { help: "set the breakpoint on a step or a plan" });
    } else {
        change((all) =>
            all.some(isHere)
                ? all.filter((each) => !isHere(each))
                : [...all, { kind: "line", who: null, file, line: savedLine }],
        );
    }
}

/** One whose line has been deleted goes with it. */
export function moveBreakpoints(file: string, edits: Difference): void {
    const hasMoved = (each: Breakpoint): boolean =>
        isIn(file)(each) && edits.follow(each.line) !== each.line;
    if (!breakpoints.value.some(hasMoved)) return;
    change((all) =>
        all.flatMap((each): Breakpoint[] => {
            if (!isIn(file)(each)) return [each];
            const line = edits.follow(each.line);
            return line === null ? [] : [{ ...each, line }];
        }),
    );
}
