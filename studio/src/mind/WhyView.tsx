import type { JSX } from "preact";

export function WhyView(): JSX.Element {
    return <div />;
}
