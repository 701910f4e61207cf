// The ground, as a slab of turf with its hills, pedestals and regions.
import {
    BufferAttribute,
    BufferGeometry,
    CanvasTexture,
    Color,
    Group,
    Mesh,
    MeshBasicMaterial,
    MeshLambertMaterial,
    PlaneGeometry,
    SRGBColorSpace,
    Vector3,
} from "three";
import type { Landform, Point, StageSet } from "../../protocol";
import { clamp, scatter } from "../maths";
import { heightAt, type Terrain } from "../terrain";
import { matte, piece } from "./kit";

const TURF = "#8fbf63";
const EARTH = "#8a6a4b";
const STONE = "#d8cdb8";
const PIXELS = 1024;
const MOST_STRIPS = 128;

/** A canvas that covers the stage, on which lengths are in metres and north is up. */
export function canvasOver({ origin, size }: StageSet, pixels: number): CanvasRenderingContext2D {
    const canvas = document.createElement("canvas");
    const scale = pixels / Math.max(...size);
    canvas.width = Math.ceil(size[0] * scale);
    canvas.height = Math.ceil(size[1] * scale);
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("This browser cannot draw on a canvas.");
    pen.setTransform(scale, 0, 0, -scale, -origin[0] * scale, canvas.height + origin[1] * scale);
    return pen;
}

function textureOf({ canvas }: CanvasRenderingContext2D): CanvasTexture {
    const texture = new CanvasTexture(canvas);
    texture.colorSpace = SRGBColorSpace;
    return texture;
}

// The squares are of a round number of metres, so that distances can be read off them.
function paintTurf(set: StageSet, colour: string): CanvasRenderingContext2D {
    const pen = canvasOver(set, PIXELS);
    const [[west, south], [width, depth]] = [set.origin, set.size];
    pen.fillStyle = colour;
    pen.fillRect(west - 1, south - 1, width + 2, depth + 2);
    const square = 2 * 10 ** Math.max(0, Math.ceil(Math.log10(Math.max(width, depth) / 120)));
    pen.fillStyle = "#ffffff0c";
    for (let x = 0; x < width; x += 2 * square) pen.fillRect(west + x, south, square, depth);
    for (let y = 0; y < depth; y += 2 * square) pen.fillRect(west, south + y, width, square);
    const speck = Math.max(width, depth) / PIXELS;
    for (let at = 0; at < 2400; at++) {
        pen.fillStyle = at % 24 === 0 ? "#fffbe6b0" : at % 2 ? "#0030001a" : "#ffffd824";
        const [x, y] = [west + scatter(at) * width, south + scatter(at + 0.5) * depth];
        pen.fillRect(x, y, 2.5 * speck, 2.5 * speck);
    }
    return pen;
}

function makeSurface({ origin, size }: StageSet, terrain: Terrain): PlaneGeometry {
    const isFlat = !terrain.relief && terrain.landforms.length === 0;
    const strips = (length: number): number =>
        isFlat ? 1 : Math.ceil(Math.min(length * 4, (MOST_STRIPS * length) / Math.max(...size)));
    const surface = new PlaneGeometry(...size, strips(size[0]), strips(size[1]));
    surface.translate(origin[0] + size[0] / 2, origin[1] + size[1] / 2, 0);
    const points = surface.getAttribute("position");
    const tints = new BufferAttribute(new Float32Array(points.count * 3), 3);
    for (let at = 0; at < points.count; at++) {
        const height = heightAt(terrain, points.getX(at), points.getY(at));
        points.setZ(at, height);
        // Hollows are dim and hilltops pale, which shows them even from straight above.
        const light = clamp(1 + height * (height < 0 ? 0.5 : 0.14), 0.3, 1.3);
        tints.setXYZ(at, light ** 1.3, light, light);
    }
    surface.setAttribute("color", tints).computeVertexNormals();
    return surface;
}

function makeSides({ origin, size }: StageSet, terrain: Terrain, floor: number): Mesh {
    const corners: Point[] = [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 1],
        [0, 0],
    ];
    const rim = corners.slice(1).flatMap(([toX, toY], side) => {
        const [x, y] = corners[side] ?? [0, 0];
        return Array.from({ length: MOST_STRIPS + 1 }, (_, step) => {
            const east = origin[0] + size[0] * (x + ((toX - x) * step) / MOST_STRIPS);
            const north = origin[1] + size[1] * (y + ((toY - y) * step) / MOST_STRIPS);
            return new Vector3(east, north, heightAt(terrain, east, north));
        });
    });
    const beneath = (point: Vector3): Vector3 => point.clone().setZ(floor);
    const triangles = rim.slice(1).flatMap((to, at) => {
        const from = rim[at] ?? to;
        return [from, beneath(from), to, to, beneath(from), beneath(to)];
    });
    const sides = new BufferGeometry().setFromPoints(triangles);
    sides.computeVertexNormals();
    return new Mesh(sides, matte(EARTH));
}

export class Ground {
    readonly object = new Group();
    private readonly overlay: Mesh<PlaneGeometry, MeshBasicMaterial>;
    private readonly pen: CanvasRenderingContext2D;

    constructor(set: StageSet, colour = TURF) {
        const isSheer = ({ shape, height }: Landform): boolean => shape !== "hill" && height > 0;
        const rolling = { ...set, landforms: set.landforms.filter((each) => !isSheer(each)) };
        const surface = makeSurface(set, rolling);
        const map = textureOf(paintTurf(set, colour));
        const turf = new Mesh(surface, new MeshLambertMaterial({ map, vertexColors: true }));
        turf.receiveShadow = true;
        surface.computeBoundingBox();
        const lowest = surface.boundingBox?.min.z ?? 0;
        const floor = Math.min(lowest - 0.1, -Math.max(...set.size) / 30);

        this.pen = canvasOver(set, PIXELS);
        const glaze = {
            transparent: true,
            depthWrite: false,
            polygonOffset: true,
            polygonOffsetUnits: -8,
        };
        this.overlay = new Mesh(
            surface,
            new MeshBasicMaterial({ ...glaze, map: textureOf(this.pen) }),
        );
        this.overlay.visible = false;
        this.object.add(turf, makeSides(set, rolling, floor), this.overlay);

        for (const { shape, centre, reach } of set.landforms.filter(isSheer)) {
            const top = heightAt(set, ...centre);
            const [solid, half] = [
                shape === "pedestal" ? "drum" : "box",
                (top - lowest) / 2,
            ] as const;
            const stone = matte(shape === "pedestal" ? STONE : EARTH);
            const cap = matte(new Color(colour).offsetHSL(0, 0, 0.05));
            const body = piece(
                this.object,
                solid,
                stone,
                [...centre, top - half - 0.02],
                [...reach, half],
            );
            const lid = piece(
                this.object,
                solid,
                cap,
                [...centre, top - 0.07],
                [reach[0] + 0.05, reach[1] + 0.05, 0.07],
            );
            body.receiveShadow = lid.receiveShadow = true;
        }
    }

    /** Draws on the ground, in place of whatever was drawn before. */
    chalk(paint: ((pen: CanvasRenderingContext2D) => void) | null): void {
        this.overlay.visible = paint !== null;
        if (!paint) return;
        const { pen } = this;
        pen.save();
        pen.resetTransform();
        pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
        pen.restore();
        paint(pen);
        const { map } = this.overlay.material;
        if (map) map.needsUpdate = true;
    }
}
