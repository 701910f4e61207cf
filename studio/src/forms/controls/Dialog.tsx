import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const MARGIN = 8;

interface DialogProps {
    label: string;
    anchor: HTMLElement;
    onClose: () => void;
    children: ComponentChildren;
}

// The browser's own dialog keeps the focus in, and is not cut off by a form that scrolls.
function Dialog({ label, anchor, onClose, children }: DialogProps): JSX.Element {
    const own = useRef<HTMLDialogElement>(null);
    useLayoutEffect(() => {
        const dialog = own.current;
        if (!dialog) return undefined;
        const keepOnScreen = (): void => {
            const { left, bottom } = anchor.getBoundingClientRect();
            const x = Math.min(left, innerWidth - dialog.offsetWidth - MARGIN);
            const y = Math.min(bottom + 4, innerHeight - dialog.offsetHeight - MARGIN);
            dialog.style.inset = `${Math.max(y, MARGIN)}px auto auto ${Math.max(x, MARGIN)}px`;
        };
        dialog.showModal();
        const observer = new ResizeObserver(keepOnScreen);
        observer.observe(dialog);
        return () => {
            observer.disconnect();
            dialog.close();
            anchor.focus();
        };
    }, [anchor]);
    return (
        <dialog
            ref={own}
            class="form-dialog"
            aria-label={label}
            onCancel={onClose}
            onKeyDown={(event) => event.stopPropagation()}
            onMouseDown={(event) => event.target === own.current && onClose()}
        >
            <div>{children}</div>
        </dialog>
    );
}

export interface OpenerProps {
    /** What the dialog is for. It names the button too, unless the face is words. */
    label: string;
    face: ComponentChildren;
    look: "chip" | "deed" | "adder" | "caret";
    help?: string;
}

/** A button that opens a dialog beside itself. */
export function Opener(
    props: OpenerProps & { children: (close: () => void) => ComponentChildren },
): JSX.Element {
    const [anchor, setAnchor] = useState<HTMLElement | null>(null);
    const close = (): void => setAnchor(null);
    return (
        <>
            <button
                type="button"
                class={`form-${props.look}`}
                aria-label={props.look === "caret" ? props.label : undefined}
                aria-haspopup="dialog"
                title={props.help === undefined || props.help === "" ? props.label : props.help}
                onClick={(event) => setAnchor(event.currentTarget)}
            >
                {props.face}
            </button>
            {anchor && (
                <Dialog label={props.label} anchor={anchor} onClose={close}>
                    {props.children(close)}
                </Dialog>
            )}
        </>
    );
}
