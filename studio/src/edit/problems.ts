// What is wrong with the files, as they would be if all were saved.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Line, Text as Document } from "@codemirror/state";
import { signal } from "@preact/signals";
import type { Problem } from "../protocol";
import { call } from "../state/connection";
import { diskRevision, ignoreRefusal, sheets, unsaved } from "./desk";

// The show waits while the server compiles, so this waits for a pause in the typing.
const PAUSE_MS = 350;

export const problems = signal<Problem[] | null>(null);

/** The server counts lines and columns from 1, and in characters rather than UTF-16's units. */
export function positionOf(document: Document, line: number, column: number): [Line, number] {
    const found = document.line(Math.min(Math.max(line, 1), document.lines));
    const before = Array.from(found.text).slice(0, Math.max(column - 1, 0));
    return [found, found.from + before.join("").length];
}

function diagnosticOf(document: Document, problem: Problem): Diagnostic {
    const [line, from] = positionOf(document, problem.line, problem.column);
    const token = /^(\??[\p{L}\p{N}_]+|"[^"]*"|.?)/u.exec(line.text.slice(from - line.from));
    return {
        from,
        to: from + (token?.[0].length ?? 0),
        severity: problem.kind,
        message: problem.help ? `${problem.message}\n${problem.help}` : problem.message,
    };
}

async function find(): Promise<Problem[]> {
    const drafts = unsaved.value.map(({ file, text }) => ({ file, text: text.value }));
    const found = (await call("check", { drafts })).problems;
    // Some come to light only in playing, such as a sensor that the stage does not have.
    if (drafts.length === 0) found.push(...(await call("problems", {})).problems);
    const distinct = new Map(found.map((problem) => [JSON.stringify(problem), problem]));
    return [...distinct.values()].sort((one, other) => one.kind.localeCompare(other.kind));
}

/** For an effect, which runs again whenever there is something new to check. */
export function checkSoon(): () => void {
    const checked = sheets.value.map((sheet) => ({ sheet, text: sheet.text.value }));
    let isOutdated = diskRevision.value === null;
    const check = async (): Promise<void> => {
        const found = isOutdated ? [] : await find();
        if (isOutdated) return;
        problems.value = found;
        for (const { sheet } of checked) {
            const state = sheet.editorState;
            const own = found.filter(({ file, line }) => file === sheet.file && line > 0);
            const diagnostics = own.map((problem) => diagnosticOf(state.doc, problem));
            sheet.apply(setDiagnostics(state, diagnostics));
        }
    };
    const timer = setTimeout(() => void check().catch(ignoreRefusal), PAUSE_MS);
    return () => {
        isOutdated = true;
        clearTimeout(timer);
    };
}
