import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { valueOf } from "../live";
import { newPhrase } from "../model/behaviours";
import { curveAround } from "../model/curves";
import { helpFor } from "../model/lines";
import { measuresAt, type Offer } from "../model/offers";
import { type Piece, Refusal } from "../model/pieces";
import { inWords } from "../model/words";
import { CurveEditor } from "./CurveEditor";
import { useFocus } from "./Field";
import { Picker } from "./Picker";

interface Props {
    /** Where it is to be used. */
    near: Piece;
    words?: string;
    onMade: (phrase: Offer) => unknown;
}

export function NewPhrase({ near, words: first = "", onMade }: Props): JSX.Element {
    const [words, setWords] = useState(first);
    const [measured, setMeasured] = useState("");
    const [curve, setCurve] = useState(curveAround(null, "falling"));
    const [fault, setFault] = useState("");
    const wordsInput = useFocus();
    const measures = measuresAt(near);
    const measure = measures.find(({ name }) => name === measured);
    const offers = (): Offer[] =>
        measures.map((each) => ({
            words: inWords(each.name),
            help: helpFor(each),
            group: "Numbers",
            source: each.name,
        }));
    const choose = ({ source }: Offer): void => {
        setMeasured(source);
        const value = valueOf(source);
        if (value) setCurve(curveAround(value, curve.shape));
    };
    const make = (): void => {
        try {
            if (measure) onMade(newPhrase(near, words, measure, curve));
        } catch (error) {
            if (!(error instanceof Refusal)) throw error;
            setFault(error.message);
        }
    };
    return (
        <div class="form-fields" role="group" aria-label="New phrase">
            <label>
                <span>Phrase</span>
                <input
                    type="text"
                    placeholder="What you would say, such as: it is near"
                    value={words}
                    ref={wordsInput}
                    onInput={(event) => setWords(event.currentTarget.value)}
                />
            </label>
            <div>
                <span>Goes by</span>
                <Picker
                    label="Choose a sensor"
                    look="chip"
                    face={measure ? inWords(measure.name) : "choose a sensor…"}
                    offers={offers}
                    onPick={choose}
                />
            </div>
            {measure && <p class="quiet">{helpFor(measure)}</p>}
            <CurveEditor curve={curve} measure={measured} onChange={setCurve} />
            {fault && (
                <p class="refused" role="alert">
                    {fault}
                </p>
            )}
            <button
                type="button"
                class="primary"
                disabled={!measure || words.trim() === ""}
                onClick={make}
            >
                Make the phrase
            </button>
        </div>
    );
}
