import type { JSX } from "preact";

export function MindView(): JSX.Element {
    return <div />;
}
