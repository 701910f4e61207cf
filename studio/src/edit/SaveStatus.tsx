// Whether the author's edits are saved, and whether the cast is playing them.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, connection } from "../state/connection";
import { isChangeable, reloads, stageSet } from "../state/show";
import { current, ignoreRefusal, latestSaving, open, type Saving, unkept, unsaved } from "./desk";
import { isSettings } from "./languages";
import { counted } from "./ProblemList";
import { problems } from "./problems";
import type { Sheet } from "./sheet";

type Word = [tone: "quiet" | "good" | "bad", text: string];

/** How many errors stood in the way of the latest reload. Null until that is known. */
function useErrorsOfTheReload(): number | null {
    const count = reloads.value;
    const [found, setFound] = useState<{ count: number; errors: number } | null>(null);
    useEffect(() => {
        call("problems", {}).then((reply) => {
            const errors = reply.problems.filter(({ kind }) => kind === "error").length;
            if (count === reloads.value) setFound({ count, errors });
        }, ignoreRefusal);
    }, [count, connection.value]);
    return found?.count === count ? found.errors : null;
}

function afterSaving(saving: Saving, errors: number | null): Word {
    if (isSettings(saving.file)) return ["good", "Saved."];
    if (!isChangeable.value) {
        const source = stageSet.value?.source ?? "recording";
        return ["quiet", `Saved. The ${source} keeps the scripts that it has.`];
    }
    if (reloads.value === saving.reloads || errors === null) return ["quiet", "Saved. Reloading…"];
    if (errors === 0) return ["good", "Saved. The cast has reloaded."];
    const why = counted(errors, "error");
    return ["bad", `Saved, but not reloaded, because of ${why}. The last good version plays on.`];
}

function whileUnsaved(sheet: Sheet, saving: Saving | null): Word {
    if (unkept.value.includes(sheet.file))
        return ["bad", "Not saved, and the browser has no room to keep a copy."];
    if (connection.value !== "connected")
        return ["bad", "Not saved: there is no connection. This browser is keeping your text."];
    if (sheet.isInConflict.value || sheet.isGone.value)
        return ["bad", "Not saved: choose what to keep."];
    // The connection has come back, or the conflict has been settled.
    if (!saving?.failure || [0, 401, 409].includes(saving.failure.status))
        return ["quiet", "Not saved yet."];
    return ["bad", `Not saved. ${saving.failure.message}.`];
}

function wordOn(sheet: Sheet, errors: number | null): Word {
    const saving = latestSaving.value?.file === sheet.file ? latestSaving.value : null;
    const { writable, reason } = sheet.saved.value;
    if (!writable) return ["quiet", `Read-only: ${reason}.`];
    if (sheet.isUnsaved.value || sheet.isGone.value) return whileUnsaved(sheet, saving);
    if (saving && !saving.failure) return afterSaving(saving, errors);
    if (errors) return ["bad", "The files have errors, so the last good version plays on."];
    return ["quiet", problems.value?.length === 0 ? "No problems." : ""];
}

export function SaveStatus(): JSX.Element {
    const errors = useErrorsOfTheReload();
    const [tone, text] = current.value ? wordOn(current.value, errors) : ["quiet", ""];
    const others = unsaved.value.filter((sheet) => sheet !== current.value);
    return (
        <div class="desk-row desk-status">
            <p role="status" aria-label="Saving" class={tone}>
                {text}
            </p>
            {others.length > 0 && <span class="quiet">Unsaved:</span>}
            {others.map(({ file }) => (
                <button key={file} class="plain unsaved-link" onClick={() => void open(file)}>
                    {file}
                </button>
            ))}
            <span id="desk-keys" class="quiet">
                <kbd>F9</kbd> breakpoint · <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves
            </span>
        </div>
    );
}
