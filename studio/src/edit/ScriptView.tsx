import type { JSX } from "preact";

export function ScriptView(): JSX.Element {
    return <div />;
}
