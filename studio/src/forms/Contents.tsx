// What a role is made of, to choose a form from.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../edit/ProblemList";
import { IconButton } from "../parts/Icon";
import { pursued } from "./live";
import { membersWithInherited, ownDeclarations, treeOf } from "./model/behaviours";
import { constantsOf } from "./model/constants";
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
    const isUnderWay = kind !== "fuzzy" && kind !== "const" && pursued.value.has(name);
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
    const [typed, setTyped] = useState("");
    const tree = useMemo(() => treeOf(role), [role]);
    const firstApart = tree.findIndex(({ isApart }) => isApart);
    const likelyWhole = shown.kind === "plan" ? shown.name : (tree[0]?.name ?? "");
    const sought = typed
        .trim()
        .toLowerCase()
        .split(/[\s_]+/);
    // What is found is listed once, however many places it has in the tree.
    const links = (kind: Page["kind"], declarations: Piece[]): JSX.Element[] =>
        declarations
            .filter(({ name }, at) => declarations.findIndex((each) => each.name === name) === at)
            .map((each) => ({ name: each.name, words: wordsFor(each) }))
            .filter(({ words }) => sought.every((word) => words.toLowerCase().includes(word)))
            .map((each) => <Link key={each.name} kind={kind} {...each} shown={shown} />);
    const constants = links("const", constantsOf(role));
    const scenes = links(
        "scene",
        declared(role.script.production, "scene").filter(({ script }) => !script.isStandard),
    );
    const reactions = membersWithInherited(role, "when", "whenever", "always", "eventually").length;
    return (
        <nav class="form-contents" aria-label="Contents">
            <input
                type="text"
                aria-label="Find in the contents"
                placeholder="Find"
                autocomplete="off"
                value={typed}
                onInput={(event) => setTyped(event.currentTarget.value)}
                onKeyDown={({ key }) => key === "Escape" && setTyped("")}
            />
            <h3>
                Behaviours
                <IconButton
                    icon="plus"
                    label="New behaviour"
                    onPress={() => (page.value = { kind: "new behaviour", name: likelyWhole })}
                />
            </h3>
            {typed.trim() !== ""
                ? links("plan", ownDeclarations(role, "plan"))
                : tree.map(({ name, depth }, at) => (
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
            {links("fuzzy", ownDeclarations(role, "fuzzy"))}
            {constants.length > 0 && <h3>Constants</h3>}
            {constants}
            <h3>Reactions</h3>
            <Link kind="reactions" name="" words={counted(reactions, "reaction")} shown={shown} />
            {scenes.length > 0 && <h3>Scenes</h3>}
            {scenes}
        </nav>
    );
}
