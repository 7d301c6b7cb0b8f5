"use strict";

// A canvas that takes strokes from a finger, pen or mouse.
class Pad {
  constructor(canvas, changed) {
    Object.assign(this, { canvas, changed, strokes: [], pointer: null });
    canvas.onpointerdown = (event) => {
      if (this.pointer !== null) return; // a resting palm draws nothing
      canvas.setPointerCapture((this.pointer = event.pointerId));
      this.strokes.push([]);
      this.extend(event);
    };
    canvas.onpointermove = (event) => this.extend(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (event.pointerId === this.pointer) this.pointer = null;
    };
    this.paint();
  }

  extend(event) {
    if (event.pointerId !== this.pointer) return;
    const box = this.canvas.getBoundingClientRect(), scale = this.canvas.width / box.width;
    this.strokes.at(-1).push([(event.clientX - box.x) * scale, (event.clientY - box.y) * scale]);
    this.paint();
  }

  keep(count) {
    this.strokes = this.strokes.slice(0, count);
    this.pointer = null;
    this.paint();
  }

  paint() {
    const pen = this.canvas.getContext("2d");
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#1f2430", lineWidth: 8 });
    pen.lineCap = pen.lineJoin = "round";
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    pen.beginPath();
    for (const stroke of this.strokes) {
      pen.moveTo(stroke[0][0] - 0.1, stroke[0][1]); // so that a tap leaves a dot
      for (const point of stroke) pen.lineTo(...point);
    }
    pen.stroke();
    this.changed(this.strokes.length);
  }

  picture() {
    return new Promise((resolve) => this.canvas.toBlob(resolve));
  }
}
