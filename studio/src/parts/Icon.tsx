import type { JSX } from "preact";
import "./parts.css";

// On a grid of 16.
const SOLID = {
    play: "M5 3.2v9.6L12.6 8z",
    pause: "M4.5 3.5h1.6v9H4.5zM9.9 3.5h1.6v9H9.9z",
    back: "M4 4v8M12 4.3v7.4L6.8 8z",
    forward: "M12 4v8M4 4.3v7.4L9.2 8z",
    skip: "M2.5 4.8v6.4L6.6 8zM8.8 4.8v6.4L12.9 8z",
    breakpoint: "M2.8 5h7.4l3 3-3 3H2.8z",
};
const DRAWN = {
    restart: "M3.2 8.6a4.9 4.9 0 1 0 1.3-4L3 6.2M3 2.8v3.4h3.4",
    close: "M4.5 4.5l7 7M11.5 4.5l-7 7",
    plus: "M8 3.5v9M3.5 8h9",
    minus: "M3.5 8h9",
    fit: "M2.5 4v8M13.5 4v8M5 8h6M6.5 6.2 4.8 8l1.7 1.8M9.5 6.2 11.2 8 9.5 9.8",
    present: "M8 6v7.5M5.5 2.5h5L8 6z",
    warning: "M8 2.5 14 13H2zM8 6.5v3M8 11.2v.1",
    chevron: "M6.2 4.2 10 8l-3.8 3.8",
    up: "M4.2 9.8 8 6l3.8 3.8",
    down: "M4.2 6.2 8 10l3.8-3.8",
    left: "M13 8H3.5M7 4.2 3.2 8 7 11.8",
    plot: "M2 11.5 5.5 6l3 4L14 4",
    map: "M2.5 4.3 6 3l4 1.3L13.5 3v8.7L10 13l-4-1.3L2.5 13zM6 3v8.7M10 4.3V13",
    speaker: "M2.5 6.2h2.2L8 3.5v9L4.7 9.8H2.5zM10.4 6a3 3 0 0 1 0 4M12.2 4.2a5.5 5.5 0 0 1 0 7.6",
    sun: "M8 5.4a2.6 2.6 0 1 0 .01 0M8 1.8v1M8 13.2v1M1.8 8h1M13.2 8h1M3.6 3.6l.7.7M11.7 11.7l.7.7M3.6 12.4l.7-.7M11.7 4.3l.7-.7",
    moon: "M13.2 9.6A5.5 5.5 0 1 1 6.4 2.8a4.8 4.8 0 0 0 6.8 6.8z",
    help: "M8 2a6 6 0 1 0 .01 0M6.2 6.5A1.8 1.8 0 1 1 8 8.3v.8M8 11.2v.1",
};

export type IconName = keyof typeof SOLID | keyof typeof DRAWN;

export function Icon({ name }: { name: IconName }): JSX.Element {
    return (
        <svg class={`glyph glyph-${name}`} viewBox="0 0 16 16" aria-hidden="true">
            <path d={{ ...SOLID, ...DRAWN }[name]} fill={name in SOLID ? "currentColor" : "none"} />
        </svg>
    );
}

interface IconButtonProps {
    icon: IconName;
    label: string;
    /** The key that does the same. */
    shortcut?: string;
    isPressed?: boolean;
    isDisabled?: boolean;
    onPress: () => unknown;
}

export function IconButton(props: IconButtonProps): JSX.Element {
    return (
        <button
            type="button"
            class="glyph-button"
            aria-label={props.label}
            aria-pressed={props.isPressed}
            title={props.shortcut ? `${props.label} (${props.shortcut})` : props.label}
            disabled={props.isDisabled}
            onClick={(event) => {
                event.stopPropagation();
                props.onPress();
            }}
        >
            <Icon name={props.icon} />
        </button>
    );
}
