import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { change } from "../editing";
import { setLiteral } from "../model/clauses";
import type { Change, Piece } from "../model/pieces";
import { numberFrom, quoted, timeFrom, unquoted } from "../model/words";

interface FieldProps {
    label: string;
    value: string;
    look: "figure" | "line" | "title";
    onEnter: (typed: string) => unknown;
}

/** What is typed counts on Enter or on leaving. Then it shows `value` again, changed or not. */
export function Field({ label, value, look, onEnter }: FieldProps): JSX.Element {
    const [typed, setTyped] = useState<string | null>(null);
    const shown = typed ?? value;
    const enter = async (text: string): Promise<void> => {
        await onEnter(text);
        setTyped((latest) => (latest === text ? null : latest));
    };
    return (
        <input
            type="text"
            class={`form-${look}`}
            aria-label={label}
            autocomplete="off"
            spellcheck={look === "line"}
            style={{ "--letters": shown.length }}
            value={shown}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onChange={(event) => void enter(event.currentTarget.value)}
            onKeyDown={({ key }) => key === "Escape" && setTyped(null)}
        />
    );
}

const READERS: Record<string, (typed: string) => string> = {
    number: numberFrom,
    time: timeFrom,
    text: quoted,
};

export function isTypable({ kind, source }: Piece): boolean {
    return kind in READERS && !source.startsWith("(");
}

/** For a number, a time or text that is written out. */
export function LiteralField({ label, piece }: { label: string; piece: Piece }): JSX.Element {
    const isText = piece.kind === "text";
    const edit =
        (typed: string) =>
        (latest: Piece): Change[] =>
            setLiteral(latest, (READERS[latest.kind] ?? numberFrom)(typed));
    return (
        <Field
            label={label}
            look={isText ? "line" : "figure"}
            value={isText ? unquoted(piece.source) : piece.source}
            onEnter={(typed) => change(piece, edit(typed))}
        />
    );
}

/** A ref for the input that a form begins with. */
export function useFocus(): RefObject<HTMLInputElement | null> {
    const input = useRef<HTMLInputElement>(null);
    useLayoutEffect(() => input.current?.focus(), []);
    return input;
}
