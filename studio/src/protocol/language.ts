// The language service. Each result is as the Language Server Protocol has it, with a file's name
// for its URI. Whatever it declines is a refusal.
import type { EditCalls } from "./edit";

/** From zero, and along a line in UTF-16's units. */
export interface Position {
    line: number;
    character: number;
}

export interface Range {
    start: Position;
    end: Position;
}

export interface Location {
    uri: string;
    range: Range;
}

export interface TextEdit {
    range: Range;
    newText: string;
}

export interface CompletionItem {
    label: string;
    kind: number;
    detail: string;
    documentation: string;
    textEdit: TextEdit;
}

export type Cursor = EditCalls["check"][0] & Position & { file: string };

export interface LanguageCalls {
    hover: [Cursor, { result: { contents: { value: string }; range: Range } | null }];
    completion: [Cursor, { result: CompletionItem[] }];
    definition: [Cursor, { result: Location[] }];
    references: [Cursor, { result: Location[] }];
    rename: [Cursor & { name: string }, { result: { changes: Record<string, TextEdit[]> } }];
    formatting: [{ text: string }, { result: TextEdit[] }];
}
