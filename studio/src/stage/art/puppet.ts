// Brings a body's model to life.
import { Group, MeshPhongMaterial, Vector3 } from "three";
import type { Seconds } from "../../protocol";
import type { Moment } from "../between";
import { AT_REST, type Expression, expressionOf, poseOf } from "../expression";
import { closing, DEGREE, mix, seedOf } from "../maths";
import { poiseIn } from "../poise";
import { POSES, type Pose, type Settings } from "../settings";
import type { Anatomy } from "./bodies";
import { Face } from "./face";
import { softened } from "./kit";

/** What a model needs in order to be posed, besides its figure. */
export interface Cue {
    time: Seconds;
    /** Game time since it was last posed. Infinite if nothing carries over from then. */
    elapsed: Seconds;
    speakers: Set<string>;
    /** The way that the audience faces. Null when it is on the stage itself. */
    audience: number | null;
    settings: Settings;
}

export interface Model {
    readonly object: Group;
    /** How far its top is above its feet. */
    readonly height: number;
    pose(figure: Moment, cue: Cue): void;
}

// In radians.
const CHEAT = 0.55;

const axis = new Vector3();

/** Moves each value part of the way to the one of the same name. */
function ease<K extends string>(
    values: Record<K, number>,
    to: Record<K, number>,
    part: number,
): void {
    for (const key of Object.keys(to) as K[]) values[key] = mix(values[key], to[key], part);
}

export class Puppet implements Model {
    readonly object = new Group();
    private readonly skin = new MeshPhongMaterial({ shininess: 28, specular: "#2a2a2a" });
    private readonly anatomy: Anatomy;
    private readonly face: Face;
    private readonly expression: Expression = { ...AT_REST };
    private readonly carriage = { squash: 0, leanX: 0, leanY: 0 };
    private readonly gaze = { left: 0, up: 0, stride: 0 };
    private readonly poses = { bow: 0, lie: 0, rear: 0, point: 0, reach: 0, wiggle: 0 };

    constructor(
        make: (skin: MeshPhongMaterial) => Anatomy,
        private readonly size: number,
        private readonly colour?: string,
    ) {
        this.anatomy = make(this.skin);
        this.face = new Face(this.anatomy.complexion);
        this.anatomy.head.add(this.face.object);
        this.object.add(this.anatomy.trunk);
    }

    get height(): number {
        const { head, trunk } = this.anatomy;
        return (head.position.z + head.scale.z * 1.2) * trunk.scale.z;
    }

    pose(figure: Moment, cue: Cue): void {
        // So that a crowd does not breathe and blink as one.
        const time = cue.time + seedOf(figure.name) * 0.37;
        const pose = poseOf(figure, cue.settings);
        const amounts = Object.fromEntries(POSES.map((each) => [each, Number(each === pose)]));
        ease(this.poses, amounts as Record<Pose, number>, closing(cue.elapsed, 0.08));
        const [left, up] = figure.eyes ?? [0, 0];
        const stride = figure.jump ? 0 : Math.min(figure.speed, 1);
        ease(this.gaze, { left, up, stride }, closing(cue.elapsed, 0.04));
        this.skin.color.copy(softened(this.colour ?? figure.colour));
        this.carry(figure, cue, time);
        this.gesture(figure, cue, time);
        this.emote(figure, cue, time);
    }

    private carry(figure: Moment, cue: Cue, time: Seconds): void {
        const { carriage, poses } = this;
        const { squash, lean } = poiseIn(figure.jump, cue.time);
        ease(carriage, { squash, leanX: lean[0], leanY: lean[1] }, closing(cue.elapsed, 0.025));
        const bounce = (figure.shown?.bounce ?? 0) * (1 - poses.lie);
        const hop = Math.abs(Math.sin(time * 7));
        const slump = 0.55 * (figure.squash ?? 0) + 0.3 * poses.lie - 0.2 * poses.rear;
        const breath = 0.012 * Math.sin(time * 2.4) + 0.22 * bounce * (hop - 0.5);
        const tallness = Math.max(0.3, 1 - carriage.squash - slump + breath);
        const bulk = this.size * (1 + 0.35 * (figure.puff ?? 0));
        // It keeps its volume.
        const girth = bulk / Math.sqrt(tallness);
        const { trunk } = this.anatomy;
        trunk.scale.set(girth, girth, bulk * tallness);
        trunk.position.z = this.size * 0.45 * bounce * hop;
        const sway = 0.12 * poses.wiggle * Math.sin(time * 11);
        trunk.rotation.set(
            sway,
            0.35 * poses.bow - 0.12 * poses.rear,
            figure.heading * DEGREE,
            "ZYX",
        );

        this.object.position.set(...figure.at);
        axis.set(-carriage.leanY, carriage.leanX, 0);
        const tilt = axis.length();
        this.object.quaternion.setFromAxisAngle(axis.normalize(), tilt);
    }

    private gesture(figure: Moment, { audience }: Cue, time: Seconds): void {
        const { head, arms, legs, tail } = this.anatomy;
        const { bow, lie, rear, point, reach, wiggle } = this.poses;
        const swing = 0.65 * this.gaze.stride * Math.sin(time * 10);
        legs.forEach((leg, at) => (leg.rotation.y = (at % 2 ? swing : -swing) - 1.3 * lie));
        arms.forEach((arm, at) => {
            const raised = 1.1 * reach + 2.6 * rear + 0.7 * wiggle + (at % 2 ? 1.6 * point : 0);
            arm.rotation.set(at % 2 ? -0.2 : 0.2, (at % 2 ? -swing : swing) - raised, 0);
        });
        // As actors do, one that is side on to the audience turns its face a little their way.
        const cheat =
            audience === null ? 0 : CHEAT * Math.sin((figure.heading - audience) * DEGREE);
        head.rotation.set(0, bow * (0.3 + 0.12 * Math.sin(time * 9)) - 0.12, cheat, "ZYX");
        if (tail) tail.rotation.z = (figure.shown?.tail ?? 0.15 + wiggle) * Math.sin(time * 16);
    }

    private emote(figure: Moment, cue: Cue, time: Seconds): void {
        const wanted = expressionOf(figure, cue.settings);
        if (this.poses.lie > 0.5) wanted.eyes = 0;
        if (cue.speakers.has(figure.name))
            wanted.gape = Math.max(wanted.gape, 0.45 + 0.4 * Math.sin(time * 17));
        ease(this.expression, wanted, closing(cue.elapsed, 0.035));
        this.face.show(this.expression, this.gaze.left, Math.max(this.gaze.up, -60));
    }
}
