// Drawing that the charts share. A hue stands for a revision and a fill for a state, so no state rests on colour.

const FONT = '12px system-ui, sans-serif';
let theme;

function readTheme() {
  const style = getComputedStyle(document.documentElement), read = name => style.getPropertyValue('--' + name).trim();
  theme = Object.fromEntries(['ink', 'faint', 'rule', 'card', 'wash', 'alarm', 'other'].map(name => [name, read(name)]));
  Object.assign(theme, {revisions: read('revisions').split(' '), variants: read('variants').split(' '), stripes: new Map()});
}

const revisionColour = revision => theme.revisions[shownRevisions().get(revision.hash).index % theme.revisions.length];
const podColour = life => life.lane === shownLane() ? revisionColour(life.revision) : theme.other;

// surface clears a canvas and sizes it in CSS pixels.
function surface(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const [across, down] = [width, height].map(n => Math.round(n * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const ctx = canvas.getContext('2d');
  ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  ctx.clearRect(0, 0, width, height);
  Object.assign(ctx, {font: FONT, textBaseline: 'middle', lineWidth: 1});
  return {ctx, width, height};
}

// scrolledSurface is a canvas that shows only the visible part of something tall.
function scrolledSurface(name, fullHeight) {
  const canvas = byID(name), scroller = byID(name + '-scroll');
  canvas.parentNode.style.height = fullHeight + 'px';
  canvas.style.height = scroller.clientHeight + 'px';
  const made = surface(canvas);
  made.top = scroller.scrollTop;
  made.ctx.translate(0, -made.top);
  return made;
}

function stripes(colour) {
  if (!theme.stripes.has(colour)) {
    const tile = element('canvas', {width: 6, height: 6}), ctx = tile.getContext('2d');
    Object.assign(ctx, {strokeStyle: colour, lineWidth: 1.5});
    for (const shift of [-6, 0, 6]) line(ctx, shift - 1, 7, shift + 7, -1);
    theme.stripes.set(colour, ctx.createPattern(tile, 'repeat'));
  }
  return theme.stripes.get(colour);
}

function line(ctx, x1, y1, x2, y2) {
  ctx.beginPath();
  ctx.moveTo(x1, y1);
  ctx.lineTo(x2, y2);
  ctx.stroke();
}

function box(ctx, fill, x, y, width, height) {
  ctx.fillStyle = fill;
  ctx.fillRect(x, y, width, height);
}

function label(ctx, words, x, y, colour = theme.faint, align = 'left') {
  Object.assign(ctx, {fillStyle: colour, textAlign: align});
  ctx.fillText(words, x, y);
}

// fitted shortens a name in the middle, since its end tells it from its siblings.
function fitted(ctx, words, width) {
  const full = ctx.measureText(words).width;
  if (full <= width) return words;
  const half = Math.max(1, Math.floor((words.length * width / full - 2) / 2));
  return words.slice(0, half) + '\u2026' + words.slice(-half);
}

function paintPod(ctx, state, colour, x, y, width, height) {
  const outline = (stroke, dash = []) => {
    ctx.strokeStyle = stroke;
    ctx.setLineDash(dash);
    ctx.strokeRect(x + 0.5, y + 0.5, Math.max(0, width - 1), height - 1);
    ctx.setLineDash([]);
  };
  switch (state) {
    case SERVING: return box(ctx, colour, x, y, width, height);
    case STARTING: return outline(colour);
    case UNSCHEDULED: return outline(colour, [2, 2]);
    case TERMINATING: return box(ctx, colour, x, y + height * 0.55, width, height * 0.45);
    case LOST: box(ctx, stripes(colour), x, y, width, height); return outline(colour);
    case FAILING: box(ctx, theme.alarm, x, y + height * 0.3, width, height * 0.4); return outline(colour);
    case SUCCEEDED: return box(ctx, theme.faint, x, y + height / 2 - 1, width, 2);
    case FAILED: return box(ctx, theme.alarm, x, y + height * 0.3, width, height * 0.4);
  }
}

function legendItem(words, paint, width = 14) {
  const swatch = element('canvas');
  swatch.style.width = width + 'px';
  paint(surface(swatch, width, 14).ctx);
  return element('li', {}, swatch, words);
}

const stateItem = (state, words, colour = theme.ink) => legendItem(words, ctx => paintPod(ctx, state, colour, 0, 0, 14, 14));

// A timeline is the horizontal extent of a chart, and its scale.
function timeline(left, right) {
  const scale = timeScale();
  return {left, right, x: t => left + scale.shareOf(t) * (right - left), timeAt: x => scale.timeAt((x - left) / (right - left))};
}

const TICKS = [1, 10, 100, 500, ...[1, 2, 5, 10, 15, 30].flatMap(n => [n * SECOND, n * MINUTE]), ...[1, 2, 6, 12].map(n => n * HOUR),
  ...[1, 2, 7, 30, 90, 365, 3650, 36500].map(n => n * DAY)].sort((a, b) => a - b);

function drawTimeAxis(ctx, axis, y) {
  let free = -Infinity;
  const tick = t => {
    const x = axis.x(t), words = duration(t), half = ctx.measureText(words).width / 2;
    const centre = Math.min(x, axis.right + 10 - half);
    if (centre - half < free) return;
    box(ctx, theme.faint, Math.round(x), y, 1, 4);
    label(ctx, words, centre, y + 13, theme.faint, 'center');
    free = centre + half + 10;
  };
  box(ctx, theme.faint, axis.left, y, axis.right - axis.left, 1);
  for (const piece of timeScale().pieces) {
    if (piece.quiet) {
      [piece.at, piece.to].filter(t => t === view.from || t === view.to).forEach(tick);
      continue;
    }
    const perPixel = (piece.to - piece.at) / (axis.x(piece.to) - axis.x(piece.at));
    const step = TICKS.find(n => n >= 55 * perPixel) ?? TICKS.at(-1), first = Math.ceil(piece.at / step) * step;
    if (first > piece.to) tick(piece.at);
    for (let t = first; t <= piece.to; t += step) tick(t);
  }
}

// drawQuiet cuts each shortened stretch with a zigzag.
function drawQuiet(ctx, axis, top, bottom, labelAt) {
  for (const piece of timeScale().pieces.filter(p => p.quiet)) {
    const middle = (axis.x(piece.at) + axis.x(piece.to)) / 2;
    ctx.beginPath();
    for (let y = top, side = 3; y < bottom + 8; y += 8, side = -side) ctx.lineTo(middle + side, Math.min(y, bottom));
    for (const [strokeStyle, lineWidth] of [[theme.faint, 7], [theme.card, 5]]) Object.assign(ctx, {strokeStyle, lineWidth}).stroke();
    ctx.lineWidth = 1;
    const length = duration(piece.to - piece.at), roomy = axis.x(piece.to) - axis.x(piece.at) > 70;
    if (labelAt) label(ctx, roomy ? length + ' quiet' : length, middle, labelAt, theme.faint, 'center');
  }
}

const drawCursor = (ctx, axis, top, bottom) => box(ctx, theme.ink, Math.round(axis.x(view.t)) - 1, top, 2, bottom - top);

// hover shows the lines that a function gives for a point of a canvas.
function hover(canvas, linesAt) {
  const tip = byID('tip');
  canvas.addEventListener('pointerleave', () => tip.hidden = true);
  canvas.addEventListener('pointermove', event => {
    const lines = linesAt(event.offsetX, event.offsetY) ?? [];
    tip.hidden = !lines.length;
    tip.replaceChildren(...lines.map(words => element('div', {}, words)));
    tip.style.left = clamp(event.clientX + 12, 0, innerWidth - tip.offsetWidth - 20) + 'px';
    tip.style.top = Math.min(event.clientY + 16, innerHeight - tip.offsetHeight) + 'px';
  });
}
