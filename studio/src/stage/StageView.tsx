import type { JSX } from "preact";

export function StageView(): JSX.Element {
    return <div />;
}
