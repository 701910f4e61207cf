// Seeded edits all over the examples. Set GREENROOM_TEST_SEEDS for more of them.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { history, undo } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { rename } from "../../src/forms/model/behaviours";
import * as clauses from "../../src/forms/model/clauses";
import { curveOf, reshaped } from "../../src/forms/model/curves";
import * as lines from "../../src/forms/model/lines";
import { type Change, type Piece, replace } from "../../src/forms/model/pieces";
import { inWords, quoted, unquoted } from "../../src/forms/model/words";
import { ownPieces, readWith, textsAfter } from "../support/forms";
import { checkout, serve } from "../support/server";

const ROUNDS = Number(process.env.GREENROOM_TEST_SEEDS ?? 2);
// The compiler's codes for text that it cannot read. An edit may well leave a name unknown.
const UNREADABLE = /^E00[1-6]$/;

const isStep = ({ parent }: Piece): boolean => parent?.kind === "block" && lines.canGrow(parent);
const isCondition = ({ parent, label }: Piece): boolean =>
    parent?.kind === "annotation"
        ? ["while", "until"].includes(parent.name)
        : label === "value" && ["if", "whenever", "fuzzy"].includes(parent!.kind);
const holdsSteps = (piece: Piece): boolean =>
    piece.kind === "block" &&
    lines.canGrow(piece) &&
    !["states", "blend", "choice"].includes(piece.parent!.kind);

// A sample of what the forms do, each with the pieces that it is offered for.
const EDITS: Record<string, [suits: (piece: Piece) => boolean, edit: (piece: Piece) => Change[]]> =
    {
        "change a number": [({ kind }) => kind === "number", (number) => replace(number, "7")],
        "add a step": [holdsSteps, (block) => lines.addStep(block, "together:\n\twait 1s")],
        "remove a step": [isStep, lines.removeStep],
        "move a step": [
            (piece) => isStep(piece) && !!lines.neighbour(piece, 1),
            (step) => lines.moveStep(step, 1),
        ],
        "add a limit": [
            (piece) => isStep(piece) && piece.kind === "do",
            (step) => clauses.addAnnotation(step, "until true"),
        ],
        "remove an annotation": [({ kind }) => kind === "annotation", clauses.removeAnnotation],
        "add a term": [isCondition, (condition) => clauses.addTerm(condition, "true")],
        "deny a term": [
            isCondition,
            (condition) => clauses.toggleDenial(clauses.termsOf(condition)[0]!),
        ],
        "remove a term": [
            (piece) => isCondition(piece) && clauses.termsOf(piece).length > 1,
            (condition) =>
                clauses.removeItem(clauses.termsOf(condition).at(-1)!, clauses.termsOf(condition)),
        ],
        "reshape a curve": [
            (piece) => !!curveOf(piece),
            (term) => clauses.setCurve(term, reshaped(curveOf(term)!, "dip")),
        ],
        "remove an act": [
            ({ kind, parent }) => kind === "do" && parent?.kind === "turn",
            clauses.removeAct,
        ],
    };

function dice(seed: number): (sides: number) => number {
    return (sides) => (seed = (seed * 48271) % 2147483647) % sides;
}

function afterUndoing(text: string, changes: Change[]): string {
    let { state } = EditorState.create({ doc: text, extensions: history() }).update({ changes });
    undo({ state, dispatch: (undoing) => (state = undoing.state) });
    return state.doc.toString();
}

const GAMES_OF_THEIR_OWN = ["embed-c", "stealth"];
const examples = readdirSync(join(checkout, "examples")).filter(
    (name) => !GAMES_OF_THEIR_OWN.includes(name),
);

test.each(examples)(
    "edits to %s keep to their own lines, and can be read and undone",
    async (example) => {
        const studio = await serve({ example, args: ["--paused"] });
        const { production } = await readWith(studio);
        const pieces = ownPieces(production);
        expect(pieces.length).toBeGreaterThan(0);

        // What a form shows, entered again as it is.
        const idle = pieces.flatMap((piece) => {
            if (piece.kind === "text" && piece.source.startsWith('"'))
                return replace(piece, quoted(unquoted(piece.source)));
            if (piece.kind === "plan" && !piece.name.includes(" "))
                return rename(piece, inWords(piece.name));
            return curveOf(piece) ? clauses.setCurve(piece, curveOf(piece)!) : [];
        });
        for (const { file, from, to, insert } of idle)
            expect(insert).toBe(
                production.find((each) => each.file === file)!.text.slice(from, to),
            );

        const roll = dice(2027);
        for (const [name, [suits, edit]] of Object.entries(EDITS)) {
            const suited = pieces.filter(suits);
            for (let round = 0; round < ROUNDS && suited.length > 0; ++round) {
                const [piece] = suited.splice(roll(suited.length), 1) as [Piece];
                const { file, text } = piece.script;
                const changes = edit(piece);
                const after = textsAfter(production, changes)[file]!;
                const what = `${name}, in ${file}: ${piece.source}`;

                const isMove = name === "move a step";
                const first = isMove ? lines.startWithComments(piece) : lines.lineStart(piece);
                const last = lines.lineEnd(isMove ? lines.neighbour(piece, 1)! : piece);
                expect(
                    after.startsWith(text.slice(0, first - 1)) && after.endsWith(text.slice(last)),
                    what,
                ).toBe(true);
                if (name !== "remove a step")
                    expect(after.match(/#.*/g)?.sort(), what).toEqual(text.match(/#.*/g)?.sort());
                expect(afterUndoing(text, changes), what).toBe(text);
                const { errors } = await readWith(studio, { [file]: after });
                expect(
                    errors.filter(({ code }) => UNREADABLE.test(code)),
                    what,
                ).toEqual([]);
            }
        }
    },
    600_000,
);
