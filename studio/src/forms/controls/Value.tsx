// A control for a value, by its type.
import type { JSX } from "preact";
import { Icon, IconButton } from "../../parts/Icon";
import { change } from "../editing";
import { addInBrackets, argumentFor, removeArgument, removeItem } from "../model/clauses";
import { helpFor } from "../model/lines";
import { firstValue, type Offer, valueOffers } from "../model/offers";
import { childrenOf, labelled, type Piece, replace, splice } from "../model/pieces";
import { localsAt, lookUp } from "../model/scope";
import { inWords, wordsFor } from "../model/words";
import { AsWritten } from "./AsWritten";
import { isTypable, LiteralField } from "./Field";
import { Picker } from "./Picker";

interface ValueProps {
    label: string;
    piece: Piece;
    type: string;
}

/** Null for a name that is given nearby, such as a parameter. */
export function declarationOf(call: Piece): Piece | null {
    const isLocal = localsAt(call).some(({ name }) => name === call.name);
    return (call.kind === "call" && !isLocal ? lookUp(call, call.name) : null) ?? null;
}

function wordsOf(piece: Piece): string | null {
    const declaration = declarationOf(piece);
    if (declaration) return wordsFor(declaration);
    if (piece.kind === "call") return piece.children.length === 0 ? inWords(piece.name) : null;
    if (piece.kind === "pattern")
        return piece.name === "?" ? "anything" : `that ${inWords(piece.name)}`;
    const words: Record<string, string> = {
        self: "myself",
        unknown: "choose…",
        true: "yes",
        false: "no",
    };
    return words[piece.source] ?? null;
}

/** One more at the end of a list, or one fewer. */
function Resizers({ label, piece, type }: ValueProps): JSX.Element {
    const itemType = type.replace("List of ", "");
    const addOne = (list: Piece) => {
        const last = list.children.at(-1);
        const end = last?.to ?? list.to - 1;
        return [splice(list, end, end, last ? `, ${last.source}` : firstValue(list, itemType))];
    };
    const removeLast = (list: Piece) =>
        list.children.slice(-1).flatMap((last) => removeItem(last, list.children));
    return (
        <>
            <IconButton
                icon="plus"
                label={`One more ${label}`}
                onPress={() => change(piece, addOne)}
            />
            <IconButton
                icon="minus"
                label={`One fewer ${label}`}
                isDisabled={piece.children.length === 0}
                onPress={() => change(piece, removeLast)}
            />
        </>
    );
}

function Items({ label, piece, type }: ValueProps): JSX.Element {
    const itemType = type.replace("List of ", "");
    return (
        <>
            {piece.children.map((item, at) => (
                <Value key={at} label={`${label} ${at + 1}`} piece={item} type={itemType} />
            ))}
            <Resizers label={label} piece={piece} type={type} />
        </>
    );
}

/** For a value that must stay written out. A list has a numbered row for each item. */
export function FixedValue({ label, piece, type }: ValueProps): JSX.Element {
    if (piece.kind !== "list")
        return (
            <div class="form-flow">
                <Parts label={label} piece={piece} type={type} />
            </div>
        );
    const itemType = type.replace("List of ", "");
    return (
        <>
            <ol class="form-rows">
                {piece.children.map((item, at) => (
                    <li key={at}>
                        <FixedValue label={`${label} ${at + 1}`} piece={item} type={itemType} />
                    </li>
                ))}
            </ol>
            <div class="form-flow">
                <Resizers label={label} piece={piece} type={type} />
            </div>
        </>
    );
}

function Parts({ label, piece, type }: ValueProps): JSX.Element {
    if (isTypable(piece)) return <LiteralField label={label} piece={piece} />;
    if (piece.kind === "list") return <Items label={label} piece={piece} type={type} />;
    if (!["vector", "range"].includes(piece.kind) || !piece.children.every(isTypable))
        return <AsWritten piece={piece} />;
    const names = piece.kind === "vector" ? ["x", "y", "z"] : ["from", "to"];
    return (
        <>
            {piece.children.map((part, at) => (
                <span key={at} class="form-unit">
                    <span class="quiet">{names[at]}</span>
                    <LiteralField label={`${label} ${names[at] ?? ""}`} piece={part} />
                </span>
            ))}
        </>
    );
}

export function Value({ label, piece, type }: ValueProps): JSX.Element {
    const words = wordsOf(piece);
    const declaration = declarationOf(piece);
    const picking = {
        label: `Choose ${label}`,
        offers: () => valueOffers(piece, type),
        onPick: ({ source }: Offer) => change(piece, (latest) => replace(latest, source)),
    };
    if (words === null) {
        return (
            <span class="form-value" data-kind={piece.kind}>
                <Parts label={label} piece={piece} type={type} />
                <Picker {...picking} look="caret" face={<Icon name="chevron" />} />
            </span>
        );
    }
    return (
        <span class="form-value" data-kind={piece.kind}>
            <Picker
                {...picking}
                look="chip"
                face={words}
                help={declaration ? helpFor(declaration) : ""}
            />
            <Arguments call={piece} />
        </span>
    );
}

/** A control for each argument that is given, and a way to give each that is not. */
export function Arguments({ call }: { call: Piece }): JSX.Element | null {
    const declaration = declarationOf(call);
    if (!declaration) return null;
    const parameters = childrenOf(declaration, "parameter");
    const names = parameters.map(({ name }) => name);
    const controls = parameters.map((parameter, position) => {
        const { name, type } = parameter;
        const words = inWords(name);
        const given = argumentFor(call, name, position);
        const usual = labelled(parameter, "value");
        const give = (latest: Piece) => {
            const isPlain =
                usual && ["number", "time", "text", "vector", "boolean"].includes(usual.kind);
            const value = isPlain ? usual.source : firstValue(latest, type);
            return addInBrackets(latest, latest.children, `${name}: ${value}`);
        };
        const leaveOut = (latest: Piece) => removeArgument(latest.parent ?? call, latest, names);
        return given ? (
            <span key={name} class="form-argument">
                <span class="quiet">{words}</span>
                <Value label={words} piece={given} type={type} />
                {usual && (
                    <IconButton
                        icon="close"
                        label={`Leave ${words} as usual`}
                        onPress={() => change(given, leaveOut)}
                    />
                )}
            </span>
        ) : (
            <button
                key={name}
                type="button"
                class="form-adder"
                title={usual && `Usually ${usual.source}`}
                onClick={() => void change(call, give)}
            >
                + {words}
            </button>
        );
    });
    return <>{controls}</>;
}
