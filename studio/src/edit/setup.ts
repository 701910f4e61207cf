// How CodeMirror behaves and looks.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLineGutter, keymap } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

const highlighter = tagHighlighter([
    { tag: tags.keyword, class: "syntax-keyword" },
    { tag: tags.comment, class: "syntax-comment" },
    { tag: tags.string, class: "syntax-text" },
    { tag: [tags.number, tags.atom], class: "syntax-value" },
    { tag: tags.typeName, class: "syntax-type" },
    { tag: tags.function(tags.variableName), class: "syntax-call" },
    { tag: tags.definition(tags.variableName), class: "syntax-declared" },
    { tag: tags.special(tags.variableName), class: "syntax-pattern" },
]);

const tint = (colour: string, percent: number): string =>
    `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`;

const squiggle = (colour: string) => ({
    backgroundImage: "none",
    textDecoration: `underline wavy var(--${colour})`,
    textDecorationSkipInk: "none",
    textUnderlineOffset: "3px",
});

// In terms of the page's colours, so one theme serves for light and dark.
const theme = EditorView.theme({
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "12px/18px var(--mono)" },
    ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
    ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground":
        { background: tint("waiting", 28) },
    ".cm-selectionMatch": { background: tint("waiting", 14) },
    ".cm-searchMatch": { background: tint("suspended", 25) },
    ".cm-searchMatch-selected": { background: tint("suspended", 50) },
    "&.cm-focused .cm-matchingBracket": { background: tint("accent", 25) },
    ".cm-gutters": { border: "0", background: "var(--panel)", color: "var(--quiet)" },
    ".cm-gutter": { cursor: "pointer" },
    ".cm-lineNumbers .cm-gutterElement": { padding: "0 6px 0 0", fontSize: "11px" },
    ".cm-activeLineGutter": { background: "none", color: "var(--text)", fontWeight: "bold" },
    ".cm-lintRange-error": squiggle("failed"),
    ".cm-lintRange-warning": squiggle("suspended"),
    ".cm-tooltip": {
        maxWidth: "420px",
        border: "1px solid var(--line)",
        background: "var(--raised)",
        boxShadow: "var(--shadow)",
    },
    ".cm-diagnostic-error": { borderLeft: "3px solid var(--failed)" },
    ".cm-diagnostic-warning": { borderLeft: "3px solid var(--suspended)" },
    ".cm-panels": { borderColor: "var(--line)", background: "var(--page)", color: "inherit" },
    ".cm-panel [name=close]": { color: "inherit" },
    ".cm-panel.cm-search label": { fontSize: "12px" },
    ".cm-button, .cm-button:active, .cm-textfield": {
        border: "1px solid var(--line)",
        borderRadius: "var(--radius)",
        background: "var(--raised)",
        fontSize: "12px",
    },
});

export const editing: Extension = [
    theme,
    syntaxHighlighting(highlighter),
    history(),
    drawSelection(),
    EditorState.allowMultipleSelections.of(true),
    highlightActiveLineGutter(),
    highlightSelectionMatches({ minSelectionLength: 2 }),
    bracketMatching(),
    closeBrackets(),
    search({ top: true }),
    keymap.of([
        // Tab indents, so there must be another way out, even when Escape has other work to do.
        { key: "Escape", run: (view) => (view.setTabFocusMode(Infinity), false) },
        ...closeBracketsKeymap,
        ...searchKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
        { key: "F8", run: nextDiagnostic },
    ]),
];
