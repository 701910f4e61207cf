import type { JSX } from "preact";
import type { Place } from "../protocol";
import { openScript } from "../state/attention";

export function PlaceLink({ place }: { place: Place | null }): JSX.Element | null {
    if (!place) return null;
    const name = place.file
        .split("/")
        .slice(-2)
        .join("/")
        .replace(/\.role$/, "");
    return (
        <button
            class="plain place-link"
            title={`Open ${place.file} at line ${place.line}`}
            onClick={(event) => {
                event.stopPropagation();
                openScript(place);
            }}
        >
            {name}:{place.line}
        </button>
    );
}
