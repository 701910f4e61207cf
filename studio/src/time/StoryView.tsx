import type { JSX } from "preact";

export function StoryView(): JSX.Element {
    return <div />;
}
