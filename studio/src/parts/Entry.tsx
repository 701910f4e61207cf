import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { CallError } from "../state/connection";
import "./parts.css";

const MOST_OPTIONS = 200;

/** Thrown by `onEnter` for text that is not worth sending to the server. */
export class Mistyped extends CallError {
    constructor(message: string, help = "") {
        super(400, message, help);
    }
}

export function Refused({ error }: { error: CallError | null }): JSX.Element | null {
    if (!error) return null;
    return (
        <p class="refused" role="alert">
            {error.message}
            {error.help && <span class="quiet"> {error.help}</span>}
        </p>
    );
}

interface EntryProps {
    label: string;
    placeholder?: string;
    initial?: string;
    /** Offered in a list, which typing narrows. Any other text may be entered too. */
    options?: string[];
    /** The words on a button that does what Enter does. */
    action?: string;
    takesFocus?: boolean;
    /** If it throws a CallError, that is shown and the text is kept. */
    onEnter: (text: string) => unknown;
    /** After Escape, or once the text has been taken. */
    onDone?: () => void;
}

/** A line to type in, which shows in place why it was refused. */
export function Entry(props: EntryProps): JSX.Element {
    const { label, initial = "", options = [] } = props;
    const [text, setText] = useState(initial);
    const [error, setError] = useState<CallError | null>(null);
    const [isListing, setListing] = useState(false);
    const [active, setActive] = useState(-1);
    const input = useRef<HTMLInputElement>(null);
    const isBusy = useRef(false);
    const id = useId();

    const sought = text.trim().toLowerCase();
    const matches = isListing
        ? options.filter((each) => each.toLowerCase().includes(sought)).slice(0, MOST_OPTIONS)
        : [];

    useLayoutEffect(() => {
        if (!props.takesFocus) return;
        input.current?.focus();
        input.current?.select();
    }, []);
    useLayoutEffect(() => {
        document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
    }, [active]);

    const closeList = (): void => {
        setListing(false);
        setActive(-1);
    };
    const enter = async (entered: string): Promise<void> => {
        if (entered === "" || isBusy.current) return;
        isBusy.current = true;
        setText(entered);
        closeList();
        try {
            await props.onEnter(entered);
            setText((typed) => (typed === entered ? initial : typed));
            setError(null);
            props.onDone?.();
        } catch (refusal) {
            if (!(refusal instanceof CallError)) throw refusal;
            setError(refusal);
        } finally {
            isBusy.current = false;
        }
    };
    const onKeyDown = (event: KeyboardEvent): void => {
        if (event.key === "ArrowDown" || event.key === "ArrowUp") {
            event.preventDefault();
            setListing(true);
            const next = active + (event.key === "ArrowDown" ? 1 : -1);
            setActive(Math.max(-1, Math.min(next, matches.length - 1)));
        } else if (event.key === "Escape" && matches.length > 0) {
            event.stopPropagation();
            closeList();
        } else if (event.key === "Escape") {
            setError(null);
            if (props.onDone) props.onDone();
            else input.current?.blur();
        }
    };
    const combobox = props.options && {
        role: "combobox" as const,
        "aria-expanded": matches.length > 0,
        "aria-controls": id,
        "aria-activedescendant": matches[active] === undefined ? undefined : `${id}-${active}`,
    };

    return (
        <form
            class="entry"
            onSubmit={(event) => {
                event.preventDefault();
                void enter(matches[active] ?? text.trim());
            }}
        >
            <input
                ref={input}
                type="text"
                aria-label={label}
                aria-invalid={error !== null}
                placeholder={props.placeholder}
                autocomplete="off"
                spellcheck={false}
                value={text}
                onInput={(event) => {
                    setText(event.currentTarget.value);
                    setError(null);
                    setListing(true);
                    setActive(-1);
                }}
                onClick={() => setListing(true)}
                onBlur={closeList}
                onKeyDown={onKeyDown}
                {...combobox}
            />
            {props.action && <button>{props.action}</button>}
            {matches.length > 0 && (
                <ul
                    id={id}
                    role="listbox"
                    aria-label={label}
                    tabIndex={-1}
                    onMouseDown={(event) => event.preventDefault()}
                >
                    {matches.map((option, index) => (
                        <li
                            key={option}
                            id={`${id}-${index}`}
                            role="option"
                            aria-selected={index === active}
                            onClick={() => void enter(option)}
                        >
                            {option}
                        </li>
                    ))}
                </ul>
            )}
            <Refused error={error} />
        </form>
    );
}
