import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../parts/Icon";
import type { Cursor } from "../protocol";
import { enquiry, rename, visit } from "./service";

function Renaming({ name, cursor }: { name: string; cursor: Cursor }): JSX.Element {
    const field = useRef<HTMLInputElement>(null);
    useEffect(() => field.current?.select(), [cursor]);
    const submit = (event: Event): void => {
        event.preventDefault();
        void rename(cursor, field.current?.value ?? "");
    };
    return (
        <form onSubmit={submit}>
            <label>
                Rename to <input ref={field} defaultValue={name} spellcheck={false} />
            </label>
        </form>
    );
}

/** A new name to be typed, or the places where a name is. */
export function Enquiry(): JSX.Element | null {
    const shown = enquiry.value;
    if (!shown) return null;
    const close = (): void => void (enquiry.value = null);
    return (
        <div class="enquiry" onKeyDown={({ key }) => key === "Escape" && close()}>
            {shown.kind === "rename" ? (
                <Renaming key={shown.name} name={shown.name} cursor={shown.cursor} />
            ) : (
                <nav aria-label={shown.title}>
                    {shown.title}
                    {shown.places.map((place) => (
                        <button class="plain" onClick={() => void visit(place)}>
                            <code>{`${place.uri}:${place.range.start.line + 1}`}</code>
                        </button>
                    ))}
                </nav>
            )}
            <IconButton icon="close" label="Close" onPress={close} />
        </div>
    );
}
