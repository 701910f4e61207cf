import { openSearchPanel } from "@codemirror/search";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { create, current, listing, open, save, sheets, unsaved } from "./desk";
import { goTo } from "./going";
import { problems } from "./problems";

function labelOf(file: string): string {
    const isAtFault = problems.value?.some((each) => each.file === file && each.kind === "error");
    const isUnsaved = unsaved.value.some((sheet) => sheet.file === file);
    const notes = [isUnsaved && "unsaved", isAtFault && "errors"].filter(Boolean);
    return notes.length > 0 ? `${file} (${notes.join(", ")})` : file;
}

function groupsOfFiles(): [string, string[]][] {
    const { files = [], standard = [] } = listing.value ?? {};
    const gone = sheets.value.filter((sheet) => sheet.isGone.value);
    const groups = new Map<string, string[]>([["Production", []]]);
    for (const file of new Set([...files, ...gone].map((each) => each.file))) {
        const folder = file.slice(0, file.lastIndexOf("/") + 1) || "Production";
        groups.set(folder, [...(groups.get(folder) ?? []), file]);
    }
    groups.set("Standard library", standard);
    return [...groups].filter(([, members]) => members.length > 0);
}

function FileList(): JSX.Element {
    return (
        <select
            aria-label="File"
            value={current.value?.file ?? ""}
            onChange={({ currentTarget: list }) => {
                void open(list.value).then((sheet) => {
                    if (!sheet) list.value = current.value?.file ?? "";
                });
            }}
        >
            {groupsOfFiles().map(([label, files]) => (
                <optgroup key={label} label={label}>
                    {files.map((file) => (
                        <option key={file} value={file}>
                            {labelOf(file)}
                        </option>
                    ))}
                </optgroup>
            ))}
        </select>
    );
}

function NewFile({ onDone }: { onDone: () => void }): JSX.Element {
    const input = useRef<HTMLInputElement>(null);
    useEffect(() => input.current?.focus(), []);
    const submit = async (): Promise<void> => {
        const name = input.current?.value.trim() ?? "";
        const file = name.includes(".") ? name : `${name}.role`;
        if (!(await create(file))) return;
        onDone();
        await goTo({ file, line: 0, column: 0 });
    };
    return (
        <form
            class="desk-row"
            onSubmit={(event) => {
                event.preventDefault();
                void submit();
            }}
            onKeyDown={(event) => {
                if (event.key === "Escape") onDone();
            }}
        >
            <input
                ref={input}
                aria-label="Name of the new file"
                placeholder="heron.role, or birds/heron.role"
                required
                spellcheck={false}
            />
            <button class="primary">Create</button>
            <button type="button" onClick={onDone}>
                Cancel
            </button>
        </form>
    );
}

function find(): void {
    const view = EditorView.findFromDOM(document.body);
    if (view) openSearchPanel(view);
}

export function FileBar(): JSX.Element {
    const [isNaming, setIsNaming] = useState(false);
    const newButton = useRef<HTMLButtonElement>(null);
    const sheet = current.value;
    const canSave = sheet?.isUnsaved.value && !sheet.isInConflict.value && !sheet.isGone.value;
    return (
        <>
            <div class="desk-row">
                <FileList />
                <button
                    ref={newButton}
                    aria-expanded={isNaming}
                    disabled={!listing.value?.production}
                    onClick={() => setIsNaming(!isNaming)}
                >
                    New file
                </button>
                <button disabled={!sheet} title="Find and replace (Ctrl+F)" onClick={find}>
                    Find
                </button>
                <button
                    disabled={!sheet?.isUnsaved.value}
                    title="Go back to the file as it is saved. This can be undone"
                    onClick={() => sheet?.revert()}
                >
                    Revert
                </button>
                <button
                    class={canSave ? "primary" : ""}
                    disabled={!canSave}
                    title="Save (Ctrl+S)"
                    onClick={() => sheet && void save(sheet)}
                >
                    Save
                </button>
            </div>
            {isNaming && (
                <NewFile
                    onDone={() => {
                        setIsNaming(false);
                        newButton.current?.focus();
                    }}
                />
            )}
        </>
    );
}
