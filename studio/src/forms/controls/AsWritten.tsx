import type { JSX } from "preact";
import { goTo } from "../../edit/going";
import { tab } from "../../state/attention";
import { type Piece, placeOf } from "../model/pieces";

export function showInScript(piece: Piece): void {
    void goTo(placeOf(piece));
    tab.value = "script";
}

/** Whatever no form can express. It is left as it is, and leads to the Script tab. */
export function AsWritten({ piece, to = piece.to }: { piece: Piece; to?: number }): JSX.Element {
    return (
        <button
            type="button"
            class="form-written"
            title="Forms cannot change this. Open it in the Script tab"
            onClick={() => showInScript(piece)}
        >
            {piece.script.text.slice(piece.from, to).replace(/\n\s+/g, "\n  ")}
        </button>
    );
}
