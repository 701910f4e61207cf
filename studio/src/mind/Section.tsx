import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../parts/Icon";
import { brief, nameAndArguments } from "./wording";

/** By title, so that a section stays as it was left from one character to the next. */
const closed = signal<string[]>([]);

interface SectionProps {
    title: string;
    count?: number;
    /** Goes at the end of the heading. */
    aside?: ComponentChildren;
    children: ComponentChildren;
}

export function Section({ title, count, aside, children }: SectionProps): JSX.Element {
    const isEmpty = count === 0;
    const isOpen = !isEmpty && !closed.value.includes(title);
    const toggle = (): void => {
        closed.value = isOpen
            ? [...closed.value, title]
            : closed.value.filter((each) => each !== title);
    };
    return (
        <section class="mind-section" aria-label={title}>
            <header>
                <h3>
                    <button
                        class="plain"
                        aria-expanded={isOpen}
                        disabled={isEmpty}
                        onClick={toggle}
                    >
                        <Icon name="chevron" />
                        {title} <span>{isEmpty ? "none" : count}</span>
                    </button>
                </h3>
                {isOpen && aside}
            </header>
            {isOpen && children}
        </section>
    );
}

/** A goal, an action or a fact, with its arguments played down. */
export function Term({ text }: { text: string }): JSX.Element {
    const [name, rest] = nameAndArguments(brief(text));
    return (
        <>
            {name}
            {rest && <span class="term-arguments">{rest}</span>}
        </>
    );
}
