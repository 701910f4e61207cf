import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./parts.css";

interface PopoverProps {
    label: string;
    /** What is on its button. */
    face: ComponentChildren;
    isOpen: Signal<boolean>;
    children: ComponentChildren;
}

/** A button, and a sheet under it that Escape or a click elsewhere puts away. */
export function Popover({ label, face, isOpen, children }: PopoverProps): JSX.Element {
    const whole = useRef<HTMLDivElement>(null);
    const button = useRef<HTMLButtonElement>(null);
    useLayoutEffect(() => {
        if (!isOpen.value) return undefined;
        const onPointerDown = ({ target }: PointerEvent): void => {
            if (target instanceof Node && !whole.current?.contains(target)) isOpen.value = false;
        };
        const onKeyDown = ({ key }: KeyboardEvent): void => {
            if (key !== "Escape") return;
            isOpen.value = false;
            button.current?.focus();
        };
        document.addEventListener("pointerdown", onPointerDown, true);
        document.addEventListener("keydown", onKeyDown);
        return () => {
            document.removeEventListener("pointerdown", onPointerDown, true);
            document.removeEventListener("keydown", onKeyDown);
        };
    }, [isOpen.value]);
    return (
        <div class="sheet-anchor" ref={whole}>
            <button
                ref={button}
                class="glyph-button"
                aria-label={label}
                title={label}
                aria-haspopup="dialog"
                aria-expanded={isOpen.value}
                onClick={() => (isOpen.value = !isOpen.value)}
            >
                {face}
            </button>
            {isOpen.value && (
                <div class="sheet" role="dialog" aria-label={label}>
                    {children}
                </div>
            )}
        </div>
    );
}
