// Where the stage is seen from.
import { type Object3D, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Point, Seconds, StageSet, Vec, View } from "../protocol";
import type { Player } from "./art/troupe";
import { ahead, clamp, closing, DEGREE, distance, mix, mixAngles } from "./maths";
import type { Shot } from "./staging";
import { heightAt } from "./terrain";

/** The camera looks at a point, and takes in `span` metres there from top to bottom. */
interface Framing {
    x: number;
    y: number;
    z: number;
    span: number;
    bearing: number;
    pitch: number;
    lens: number;
}

const OBLIQUE = { bearing: 90, pitch: 32, lens: 32 };
// So long a lens is as good as a plan.
const OVERHEAD = { bearing: 90, pitch: 89.9, lens: 6 };
const CLOSEST = 2;
const CLOSE_UP = 7;
const WIDE_LENS = 62;
// As a part of the view. It lets those who are about to come into it do so smoothly.
const MARGIN = 0.15;

export class Camera {
    readonly lens = new PerspectiveCamera();
    private readonly now: Framing = { x: 0, y: 0, z: 0, span: 20, ...OBLIQUE };
    private wanted = { ...this.now };
    private shot: Shot | null = null;
    /** Each is true once the user has taken it into their own hands. */
    private held = { place: false, span: false };
    private widest = 100;
    private usualPitch = OBLIQUE.pitch;

    constructor() {
        this.lens.up.set(0, 0, 1);
    }

    get centre(): Vector3 {
        return new Vector3(this.now.x, this.now.y, this.now.z);
    }

    get span(): number {
        return this.now.span;
    }

    get bearing(): number {
        return this.now.bearing;
    }

    /** Gives the framing back to the shot. */
    letGo(shot: Shot): void {
        this.held = { place: false, span: false };
        Object.assign(
            this.wanted,
            shot === "top" ? OVERHEAD : { ...OBLIQUE, pitch: this.usualPitch },
        );
    }

    setUsualPitch(pitch = OBLIQUE.pitch): void {
        if (pitch === this.usualPitch) return;
        this.usualPitch = pitch;
        this.letGo(this.shot ?? "cast");
    }

    orbit(round: number, up: number): void {
        if (this.shot === "top") return;
        this.wanted.bearing += round;
        this.wanted.pitch = clamp(this.wanted.pitch + up, 6, 85);
    }

    /** By parts of the view's height. */
    pan(right: number, up: number): void {
        const { wanted } = this;
        const forward = (up * wanted.span) / Math.sin(Math.max(wanted.pitch, 25) * DEGREE);
        const across = ahead([wanted.x, wanted.y], wanted.bearing - 90, right * wanted.span);
        [wanted.x, wanted.y] = ahead(across, wanted.bearing, forward);
        this.held = { place: true, span: true };
    }

    zoom(factor: number): void {
        this.wanted.span = clamp(this.wanted.span * factor, CLOSEST, this.widest);
        this.held.span = true;
    }

    /** Returns whether it is still on the move. */
    film(
        shot: Shot,
        set: StageSet,
        cast: Vec[],
        star: Player | undefined,
        elapsed: Seconds,
    ): boolean {
        const isCut = this.shot === null || (this.shot === "eyes") !== (shot === "eyes");
        if (this.shot !== shot) this.letGo(shot);
        this.shot = shot;
        this.widest = 3 * Math.max(...set.size);
        if (shot === "eyes" && star) return this.lookThrough(star, isCut ? Infinity : elapsed);

        const [[west, south], [width, depth]] = [set.origin, set.size];
        const corners: Vec[] = [
            [west, south, 0],
            [west + width, south + depth, 0],
            [west, south + depth, 0],
            [west + width, south, 0],
        ];
        if (shot === "follow" && star)
            this.takeIn([star.figure.at], set, Math.max(CLOSE_UP, star.height * 4));
        else this.takeIn(shot === "top" || cast.length === 0 ? corners : cast, set, CLOSE_UP * 1.5);

        const { now, wanted } = this;
        const isRoving =
            shot === "cast" &&
            !this.held.place &&
            !this.held.span &&
            Math.abs(now.pitch - wanted.pitch) < 1 &&
            wanted.span < now.span * 1.15 &&
            distance([now.x, now.y], [wanted.x, wanted.y]) < now.span / 8;
        let gap = 0;
        for (const key of Object.keys(now) as (keyof Framing)[]) {
            const isAngle = key in OBLIQUE;
            const halfLife = isAngle || this.held.place ? 0.06 : isRoving ? 0.7 : 0.25;
            const blend = key === "bearing" ? mixAngles : mix;
            const left = blend(now[key], wanted[key], 1) - now[key];
            gap = Math.max(gap, Math.abs(left) / (isAngle ? 60 : now.span));
            now[key] += left * (isCut ? 1 : closing(elapsed, halfLife));
        }
        const away = now.span / 2 / Math.tan((now.lens / 2) * DEGREE);
        const [x, y] = ahead([now.x, now.y], now.bearing, -away * Math.cos(now.pitch * DEGREE));
        this.aim(
            [x, y, now.z + away * Math.sin(now.pitch * DEGREE)],
            away / 20,
            away + 2 * this.widest,
        );
        return gap > 0.002;
    }

    /** Where a point is in the view, from (0, 0) at the top left to (1, 1). Null if it is behind. */
    project([x, y, z]: Vec): Point | null {
        const point = new Vector3(x, y, z).project(this.lens);
        return Math.abs(point.z) > 1 ? null : [(point.x + 1) / 2, (1 - point.y) / 2];
    }

    /** Only what casts a shadow hides anything. */
    isHidden(point: Vec, behind: Object3D[]): boolean {
        const way = new Vector3(...point).sub(this.lens.position);
        const caster = new Raycaster(this.lens.position, way.clone().normalize(), 0, way.length());
        return caster.intersectObjects(behind.filter(({ castShadow }) => castShadow)).length > 0;
    }

    /** Where the line of sight through a point of the view first meets the ground. */
    groundAt([across, down]: Point, set: StageSet): Point | null {
        const caster = new Raycaster();
        caster.setFromCamera(new Vector2(across * 2 - 1, 1 - down * 2), this.lens);
        const { ray } = caster;
        const level = ray.distanceToPlane(new Plane(new Vector3(0, 0, 1), 0));
        const point = new Vector3();
        const furthest = (level ?? 0) + this.widest;
        for (let along = 0; along < furthest;) {
            ray.at(along, point);
            const clearance = point.z - heightAt(set, point.x, point.y);
            if (clearance <= 0.02) return [point.x, point.y];
            along += Math.max(clearance / 4, furthest / 20000);
        }
        return null;
    }

    /** With a set, it also says which part of that is on view, unless the horizon is. */
    viewOf(set: StageSet | null): View {
        const centre: Point = [this.now.x, this.now.y];
        const edges = [-MARGIN, 1 + MARGIN];
        const corners = edges.flatMap((x) => edges.map((y) => set && this.groundAt([x, y], set)));
        if (!corners.every((corner) => corner !== null)) return { centre };
        const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
        return {
            centre,
            from: [Math.min(...xs), Math.min(...ys)],
            to: [Math.max(...xs), Math.max(...ys)],
        };
    }

    private takeIn(points: Vec[], set: StageSet, least: number): void {
        const { wanted } = this;
        const extent = (bearing: number): [middle: number, length: number] => {
            const [east, north] = ahead([0, 0], bearing, 1);
            const all = points.map(([x, y]) => x * east + y * north);
            const [low, high] = [Math.min(...all), Math.max(...all)];
            return [(low + high) / 2, high - low];
        };
        const [right, width] = extent(wanted.bearing - 90);
        const [forward, depth] = extent(wanted.bearing);
        const rise = Math.sin(wanted.pitch * DEGREE);
        if (!this.held.place) {
            [wanted.x, wanted.y] = ahead(
                ahead([0, 0], wanted.bearing - 90, right),
                wanted.bearing,
                forward,
            );
            const level =
                points.reduce((sum, [x, y]) => sum + heightAt(set, x, y), 0) / points.length;
            wanted.z = level + 1.2 * (1 - rise) + 0.3;
        }
        // What is nearer looks larger, and there must be room for speech above and buttons below.
        const nearness =
            depth * Math.cos(wanted.pitch * DEGREE) * Math.tan((wanted.lens / 2) * DEGREE);
        const needed = Math.max(width / this.lens.aspect, depth * rise * 1.25) + nearness + 2.5;
        if (!this.held.span) wanted.span = Math.max(least, needed);
    }

    private lookThrough({ figure, height }: Player, elapsed: Seconds): boolean {
        const { now } = this;
        const heading = mixAngles(now.bearing, figure.heading, closing(elapsed, 0.05));
        const isTurning = Math.abs(heading - now.bearing) > 0.05;
        const eye: Vec = [figure.at[0], figure.at[1], figure.at[2] + Math.max(height * 0.75, 0.3)];
        const [x, y] = ahead(eye, heading, 5);
        Object.assign(now, { x, y, z: eye[2] - 0.4, span: 14, bearing: heading, lens: WIDE_LENS });
        this.aim(eye, 0.1, this.widest);
        return isTurning;
    }

    private aim(from: Vec, near: number, far: number): void {
        const { lens } = this;
        lens.position.set(...from);
        lens.lookAt(this.centre);
        Object.assign(lens, { fov: this.now.lens, near, far }).updateProjectionMatrix();
        lens.updateMatrixWorld();
    }
}
