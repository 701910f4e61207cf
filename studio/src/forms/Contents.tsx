// What a role is made of, to choose a form from.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted } from "../edit/ProblemList";
import { IconButton } from "../parts/Icon";
import { pursued } from "./live";
import { membersWithInherited, ownDeclarations, treeOf } from "./model/behaviours";
import type { Piece } from "./model/pieces";
import { declared } from "./model/scope";
import { inWords, wordsFor } from "./model/words";
import { page, type Page } from "./page";

interface LinkProps extends Page {
    words: string;
    depth?: number;
    shown: Page;
}

function Link({ kind, name, words, depth = 0, shown }: LinkProps): JSX.Element {
    const isUnderWay = kind !== "fuzzy" && pursued.value.has(name);
    return (
        <button
            type="button"
            class="plain form-link"
            style={{ "--depth": depth }}
            title={words}
            aria-current={shown.kind === kind && shown.name === name}
            data-is-under-way={isUnderWay}
            onClick={() => (page.value = { kind, name })}
        >
            <span class={kind === "fuzzy" ? undefined : "clipped"}>{words}</span>
        </button>
    );
}

export function Contents({ role, shown }: { role: Piece; shown: Page }): JSX.Element {
    const tree = useMemo(() => treeOf(role), [role]);
    const firstApart = tree.findIndex(({ isApart }) => isApart);
    const likelyWhole = shown.kind === "plan" ? shown.name : (tree[0]?.name ?? "");
    const phrases = new Map(
        ownDeclarations(role, "fuzzy")
            .reverse()
            .map((each) => [each.name, each]),
    );
    const scenes = declared(role.script.production, "scene").filter(
        ({ script }) => !script.isStandard,
    );
    const reactions = membersWithInherited(role, "when", "whenever").length;
    return (
        <nav class="form-contents" aria-label="Contents">
            <h3>
                Behaviours
                <IconButton
                    icon="plus"
                    label="New behaviour"
                    onPress={() => (page.value = { kind: "new behaviour", name: likelyWhole })}
                />
            </h3>
            {tree.map(({ name, depth }, at) => (
                <div key={at} class={at === firstApart && at > 0 ? "form-apart" : undefined}>
                    <Link
                        kind="plan"
                        name={name}
                        words={inWords(name)}
                        depth={depth}
                        shown={shown}
                    />
                </div>
            ))}
            <h3>
                Phrases
                <IconButton
                    icon="plus"
                    label="New phrase"
                    onPress={() => (page.value = { kind: "new phrase", name: "" })}
                />
            </h3>
            {[...phrases.values()].reverse().map((each) => (
                <Link
                    key={each.name}
                    kind="fuzzy"
                    name={each.name}
                    words={wordsFor(each)}
                    shown={shown}
                />
            ))}
            <h3>Reactions</h3>
            <Link kind="reactions" name="" words={counted(reactions, "reaction")} shown={shown} />
            {scenes.length > 0 && <h3>Scenes</h3>}
            {scenes.map(({ name }) => (
                <Link key={name} kind="scene" name={name} words={inWords(name)} shown={shown} />
            ))}
        </nav>
    );
}
