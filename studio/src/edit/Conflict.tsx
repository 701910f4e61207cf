// What the author is asked when the disk and the editor disagree.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { discard, saveAnyway } from "./desk";
import type { Difference } from "./difference";
import type { Sheet } from "./sheet";

const CONTEXT_LINES = 2;

/** The lines that differ, with a little of what is round them. */
function excerpt(lines: string[], from: number, to: number, side: string): JSX.Element {
    const first = Math.max(from - CONTEXT_LINES, 0);
    return (
        <td class={side}>
            {lines.slice(first, to + CONTEXT_LINES).map((text, offset) => {
                const index = first + offset;
                return (
                    <div class={index >= from && index < to ? "differs" : ""} data-line={index + 1}>
                        {text}
                    </div>
                );
            })}
        </td>
    );
}

function Comparison({ edits }: { edits: Difference }): JSX.Element {
    return (
        <div class="comparison" tabIndex={0} role="region" aria-label="Both versions">
            <table>
                <thead>
                    <tr>
                        <th>On disk</th>
                        <th>Yours</th>
                    </tr>
                </thead>
                <tbody>
                    {edits.hunks.map(({ from, to, start, end }) => (
                        <tr>
                            {excerpt(edits.before, from, to, "theirs")}
                            {excerpt(edits.after, start, end, "yours")}
                        </tr>
                    ))}
                </tbody>
            </table>
        </div>
    );
}

export function Conflict({ sheet }: { sheet: Sheet }): JSX.Element | null {
    const [isComparing, setIsComparing] = useState(false);
    if (sheet.isGone.value) {
        return (
            <div class="desk-row conflict">
                <p role="alert">This file is no longer in the production.</p>
                <button onClick={() => void saveAnyway(sheet)}>Save it again</button>
                <button onClick={() => discard(sheet)}>Discard it</button>
            </div>
        );
    }
    if (!sheet.isInConflict.value) return null;
    return (
        <>
            <div class="desk-row conflict">
                <p role="alert">This file has changed on disk, and you have unsaved edits.</p>
                <button aria-pressed={isComparing} onClick={() => setIsComparing(!isComparing)}>
                    Compare
                </button>
                <button title="This can be undone" onClick={() => sheet.revert()}>
                    Take the disk's
                </button>
                <button title="Replaces what is on disk" onClick={() => void saveAnyway(sheet)}>
                    Save mine
                </button>
            </div>
            {isComparing && <Comparison edits={sheet.edits.value} />}
        </>
    );
}
