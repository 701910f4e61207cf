// Everyone and everything that is on view.
import { Color, Group, InstancedMesh, Matrix4, Vector3 } from "three";
import type { Member, Name, Point } from "../../protocol";
import type { Moment } from "../between";
import { distance } from "../maths";
import { lookOf, type Settings } from "../settings";
import { isAlive, makeBody } from "./bodies";
import { discard, matte, SHAPES } from "./kit";
import { Prop } from "./props";
import { type Cue, type Model, Puppet } from "./puppet";

// A model takes a dozen draws. All the figures beyond these share one.
const MOST_MODELS = 60;
// So that a mouse can be seen, and clicked.
const SMALLEST_BODY = 0.35;
// With more metres than this on view, a body in a crowd is drawn larger than life.
const FAR_OFF = 90;

/** A figure as it has been drawn. */
export interface Player {
    figure: Moment;
    member: Member;
    height: number;
    isModelled: boolean;
}

export interface Viewing {
    centre: Point;
    /** How many metres are on view, from top to bottom. */
    span: number;
    focus: Name | null;
    hidden: Name | null;
}

function makeModel(member: Member, colour: number, settings: Settings): Model {
    const look = lookOf(member, settings);
    const { shape } = look;
    if (!isAlive(shape)) return new Prop(shape, look, member, colour);
    const [length, , height] = member.size;
    const usual = shape === "spark" ? 1 : Math.max(length, height, SMALLEST_BODY);
    return new Puppet((skin) => makeBody(shape, look, skin), look.size ?? usual, look.colour);
}

function makeCrowd(room: number): InstancedMesh {
    const crowd = new InstancedMesh(SHAPES.bead, matte("#ffffff"), room);
    crowd.setColorAt(0, new Color());
    crowd.frustumCulled = false;
    return crowd;
}

export class Troupe {
    readonly object = new Group();
    private readonly models = new Map<Name, Model>();
    private crowd = makeCrowd(1);

    /** Call when members or their looks may have changed. */
    forget(): void {
        for (const { object } of this.models.values()) discard(object);
        this.models.clear();
    }

    /** Those nearest to `centre` are modelled, and `focus` before any. */
    show(
        figures: Moment[],
        members: Map<Name, Member>,
        { centre, span, focus, hidden }: Viewing,
        cue: Cue,
    ): Player[] {
        const players = figures.flatMap((figure) => {
            const member = members.get(figure.name);
            if (!member || member.sort === "region") return [];
            return [{ figure, member, height: member.size[2], isModelled: false }];
        });
        const remoteness = ({ figure }: Player): number =>
            figure.name === focus ? -1 : distance(figure.at, centre);
        players.sort((one, other) => remoteness(one) - remoteness(other));

        const modelled = players.length > MOST_MODELS && span > FAR_OFF ? 1 : MOST_MODELS;
        const unused = new Map(this.models);
        for (const player of players.slice(0, modelled)) {
            const { figure, member } = player;
            const isNew = !unused.delete(figure.name);
            const model =
                this.models.get(figure.name) ?? makeModel(member, figure.colour, cue.settings);
            if (isNew) this.object.add(model.object);
            this.models.set(figure.name, model);
            model.pose(figure, isNew ? { ...cue, elapsed: Infinity } : cue);
            model.object.visible = figure.name !== hidden;
            player.height = model.height;
            player.isModelled = true;
        }
        for (const [name, { object }] of unused) {
            discard(object);
            this.models.delete(name);
        }
        this.showCrowd(players.slice(modelled), span);
        return players;
    }

    private showCrowd(players: Player[], span: number): void {
        if (players.length > this.crowd.instanceMatrix.count) {
            discard(this.crowd);
            this.crowd.dispose();
            this.crowd = makeCrowd(2 * players.length);
        }
        const { crowd } = this;
        const [matrix, reach, colour] = [new Matrix4(), new Vector3(), new Color()];
        players.forEach(({ figure: { at, colour: hex }, member }, index) => {
            reach
                .set(...member.size)
                .max({ x: SMALLEST_BODY, y: SMALLEST_BODY, z: 0.1 })
                .divideScalar(2);
            if (member.sort === "body") reach.multiplyScalar(Math.max(1, span / FAR_OFF));
            crowd.setMatrixAt(
                index,
                matrix.makeTranslation(at[0], at[1], at[2] + reach.z).scale(reach),
            );
            crowd.setColorAt(index, colour.set(hex));
        });
        crowd.count = players.length;
        crowd.instanceMatrix.needsUpdate = true;
        if (crowd.instanceColor) crowd.instanceColor.needsUpdate = true;
        this.object.add(crowd);
    }
}
