import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Point } from "../protocol";
import { tool, type Tool } from "../state/attention";
import { notify } from "../state/notices";
import { snapped } from "./casting";

function PointFields({ label }: { label: string }): JSX.Element {
    return (
        <div class="placing-point">
            <span>{label}</span>
            {["x", "y"].map((axis) => (
                <input
                    name="point"
                    type="number"
                    step="any"
                    required
                    placeholder={axis}
                    aria-label={`${label} ${axis}`}
                />
            ))}
        </div>
    );
}

interface AimProps {
    outline: Tool["outline"];
    hint: string;
    onUse: (from: Point, to: Point) => unknown;
    children?: ComponentChildren;
}

/** Takes a position from the pointer, or as it is typed. Its children must be filled in first. */
export function Aim({ outline, hint, onUse, children }: AimProps): JSX.Element {
    const details = useRef<HTMLDivElement>(null);
    const latest = useRef(onUse);
    latest.current = onUse;
    useEffect(() => {
        const use = (from: Point, to: Point): void => {
            const blank = details.current?.querySelector<HTMLInputElement>(":invalid");
            if (blank) {
                blank.focus();
                notify("Fill in the rest first.", { isError: true });
            } else latest.current(snapped(from), snapped(to));
        };
        tool.value = { outline, use };
        return () => (tool.value = null);
    }, [outline]);

    const submit = (form: HTMLFormElement): void => {
        const [x = 0, y = 0, toX = x, toY = y] = new FormData(form).getAll("point").map(Number);
        onUse([x, y], [toX, toY]);
    };
    return (
        <form
            onSubmit={(event) => {
                event.preventDefault();
                submit(event.currentTarget);
            }}
        >
            <div class="placing-details" ref={details}>
                {children}
            </div>
            <p class="quiet">{hint}, or type where:</p>
            {outline !== "spot" && <PointFields label="From" />}
            <div class="placing-last">
                <PointFields label={outline === "spot" ? "At" : "To"} />
                <button class="primary">Put</button>
            </div>
        </form>
    );
}
