/** The polygons over a maze: its arrow and star, its letters, or all that stands in a scene. */
export class Marks {
  /** Each is traced just once. `onReady` is called when a sticker's picture can be painted. */
  constructor(polygons, onReady) {
    this.polygons = polygons.map(({ rings, color, picture }) => ({
      path: pathRound(rings),
      color,
      box: picture?.box,
      image: picture && Object.assign(new Image(), { onload: onReady, src: picture.address }),
    }));
  }

  paint(pen) {
    for (const polygon of this.polygons) {
      pen.fillStyle = polygon.color;
      pen.fill(polygon.path);
      if (polygon.image?.naturalWidth) paintSticker(pen, polygon);
    }
  }
}

function pathRound(rings) {
  const path = new Path2D();
  for (const [first, ...rest] of rings) {
    path.moveTo(...first);
    for (const point of rest) path.lineTo(...point);
  }
  return path;
}

function paintSticker(pen, { path, image, box }) {
  pen.save();
  pen.clip(path);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, ...box);
  pen.restore();
}
