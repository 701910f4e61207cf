// The constants that a form can show: figures that are written out, and lists of them.
import { ownDeclarations } from "./behaviours";
import { labelled, type Piece } from "./pieces";

function isWrittenOut({ kind, children }: Piece): boolean {
    if (kind === "vector" || kind === "list") return children.every(isWrittenOut);
    return kind === "number" || kind === "time";
}

export function constantsOf(role: Piece): Piece[] {
    return ownDeclarations(role, "const").filter((each) => {
        const value = labelled(each, "value");
        return value !== undefined && isWrittenOut(value);
    });
}
