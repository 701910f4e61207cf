// Form edits with no page: the real compiler's pieces, and the text that changes to them give.
import { ChangeSet, Text } from "@codemirror/state";
import { type Change, linkUp, type Piece, type Script, within } from "../../src/forms/model/pieces";
import type { Problem } from "../../src/protocol";
import type { Studio } from "./studio";

export type Texts = Record<string, string>;

export async function readWith(
    studio: Studio,
    texts: Texts = {},
): Promise<{ production: Script[]; errors: Problem[] }> {
    const drafts = Object.entries(texts).map(([file, text]) => ({ file, text }));
    const { scripts, problems } = await studio.call("syntax", { drafts });
    return { production: linkUp(scripts), errors: problems.filter(({ kind }) => kind === "error") };
}

export function ownPieces(production: Script[]): Piece[] {
    return production.flatMap(({ isStandard, pieces }) =>
        isStandard ? [] : pieces.flatMap(within),
    );
}

/** Of each script that is touched. */
export function textsAfter(production: Script[], changes: Change[]): Texts {
    const texts: Texts = {};
    for (const { file, text } of production) {
        const own = changes.filter((each) => each.file === file);
        if (own.length > 0)
            texts[file] = ChangeSet.of(own, text.length)
                .apply(Text.of(text.split("\n")))
                .toString();
    }
    return texts;
}
