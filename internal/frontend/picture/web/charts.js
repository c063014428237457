// The two charts over time: the variants' availability overlaid, and one variant's pods by revision.

const DASHES = [[], [8, 4], [2, 3], [10, 3, 2, 3], [14, 6]];
const LEGEND_LIMIT = 12;
const chartAxis = canvas => timeline(52, canvas.clientWidth - 12);
let dragged = null; // The times between which a zoom is being picked.

const inView = items => items.slice(Math.max(0, lastAtOrBefore(items, view.from)), lastAtOrBefore(items, view.to) + 1);
const samplesInView = lane => inView(lane.samples());

// A chart has one vertical scale for all variants, so that heights can be compared.
const highest = count => derived(['workload', 'from', 'to'], () => variants.flatMap(v => samplesInView(laneIn(v))).reduce((n, s) => Math.max(n, s[count], s.wanted), 1));
const mostServing = highest('serving'), mostPods = highest('all');

function frame(canvas, peak, unit = 'pods') {
  const {ctx, height} = surface(canvas), axis = chartAxis(canvas), top = 26, bottom = height - 38;
  const power = 10 ** Math.max(0, Math.floor(Math.log10(peak / 7)));
  const step = [1, 2, 5, 10].map(n => n * power).find(n => peak / n <= 7), most = unit === '%' ? peak : Math.ceil(peak * 1.02 / step) * step;
  const y = n => bottom - n / most * (bottom - top);
  for (let n = 0; n <= most; n += step) {
    box(ctx, theme.rule, axis.left, Math.round(y(n)), axis.right - axis.left, 1);
    label(ctx, numbers.format(n), axis.left - 6, y(n), theme.faint, 'right');
  }
  label(ctx, unit, axis.left - 14, 9, theme.faint, 'right');
  label(ctx, 'time', axis.left - 14, bottom + 13, theme.faint, 'right');
  return {ctx, axis, top, bottom, y};
}

function finish({ctx, axis, top, bottom}) {
  drawQuiet(ctx, axis, top, bottom, bottom + 30);
  drawTimeAxis(ctx, axis, bottom);
  let free = -Infinity, last = -Infinity;
  shownVariant().marks.forEach((mark, i) => {
    const x = Math.round(axis.x(mark.at)), centre = Math.max(x, free);
    if (mark.at < view.from || mark.at > view.to) return;
    if (x > last) box(ctx, theme.faint, last = x, 18, 1, bottom - 18);
    if (centre - x > 40) return;
    ctx.fillStyle = theme.ink;
    ctx.beginPath();
    ctx.arc(centre, 10, 9, 0, 2 * Math.PI);
    ctx.fill();
    label(ctx, i + 1, centre, 11, theme.card, 'center');
    free = centre + 19;
  });
  drawCursor(ctx, axis, top - 4, bottom);
  if (dragged) {
    ctx.globalAlpha = 0.2;
    box(ctx, theme.ink, axis.x(dragged.from), top, axis.x(dragged.to) - axis.x(dragged.from), bottom - top);
    ctx.globalAlpha = 1;
  }
}

// steps gives the corners of a line that holds each value until the next sample.
function steps({axis, y}, samples, end, valueOf) {
  return samples.flatMap((s, i) => {
    const height = y(valueOf(s, i));
    return [[axis.x(s.at), height], [axis.x(samples[i + 1]?.at ?? end), height]];
  });
}

function trace(ctx, corners) {
  ctx.beginPath();
  corners.forEach(([x, y]) => ctx.lineTo(x, y));
}

function stroke(ctx, corners, {colour, width, dash}) {
  trace(ctx, corners);
  ctx.save();
  // Dashing a line of thousands of corners is slow, and they would hide the dashes anyway.
  ctx.setLineDash(corners.length < 1000 ? dash : []);
  Object.assign(ctx, {strokeStyle: colour, lineWidth: width, lineJoin: 'bevel'}).stroke();
  ctx.restore();
}

const wantedPen = () => ({colour: theme.ink, width: 1, dash: [4, 3]});
const variantPen = v => ({colour: theme.variants[v.index % theme.variants.length], width: v === shownVariant() ? 3.5 : 2, dash: DASHES[v.index % DASHES.length]});
const penItem = (words, pen) => legendItem(words, ctx => stroke(ctx, [[0, 7], [28, 7]], pen), 28);

// drawWanted draws the replicas asked for, where the workload has such a number, and returns its legend.
function drawWanted(chart) {
  const samples = samplesInView(shownLane()).filter(s => s.wanted >= 0);
  const changes = samples.filter((s, i) => s.wanted !== samples[i - 1]?.wanted);
  stroke(chart.ctx, steps(chart, changes, shownVariant().end, s => s.wanted), wantedPen());
  return samples.length ? [penItem('wanted', wantedPen())] : [];
}

function servingAt(variant, t) {
  if (isMeasured()) {
    const step = t <= variant.end && itemAt(seriesIn(variant)?.steps() ?? [], t);
    return `${variant.name}: ${step?.percent >= 0 ? percentage(step.percent) : 'no reading'}`;
  }
  const sample = t <= variant.end && itemAt(laneIn(variant).samples(), t);
  return `${variant.name}: ${sample ? describeSample(sample) : 'no pods'}`;
}

// readingsIn gives the stretches in which a variant has a reading, each with its end.
function readingsIn(variant) {
  const stretches = [];
  inView(seriesIn(variant)?.steps() ?? []).forEach((step, i, all) => {
    if (step.percent < 0) return;
    if (!(all[i - 1]?.percent >= 0)) stretches.push({samples: []});
    Object.assign(stretches.at(-1), {end: all[i + 1]?.at ?? variant.end}).samples.push(step);
  });
  return stretches;
}

function overlayWords() {
  if (!isMeasured()) return [`Pods ${SERVING_WORD}, in each variant`, 'Those that are ready, not being deleted, and on a node that is up.'];
  const what = view.workload.startsWith('service/') ? 'requests that get an answer' : 'wanted pods whose program answers, whatever their Ready condition says';
  return [`Availability of ${view.workload}`, `The share of ${what}. A gap has no reading.`];
}

function drawOverlay() {
  [byID('overlay-title').textContent, byID('overlay-hint').textContent] = overlayWords();
  const chart = isMeasured() ? frame(byID('overlay'), 100, '%') : frame(byID('overlay'), mostServing()), wanted = isMeasured() ? [] : drawWanted(chart);
  for (const v of [shownVariant(), ...variants.filter(other => other !== shownVariant())]) {
    const stretches = isMeasured() ? readingsIn(v) : [{samples: samplesInView(laneIn(v)), end: v.end}];
    for (const {samples, end} of stretches) stroke(chart.ctx, steps(chart, samples, end, s => s.percent ?? s.serving), variantPen(v));
  }
  finish(chart);
  byID('overlay-legend').replaceChildren(...variants.map(v => penItem(servingAt(v, view.t), variantPen(v))), ...wanted);
}

// bandsInView gives, for each revision, its runs of samples, with the heights between which it lies in each.
const bandsInView = derived(['variant', 'workload', 'from', 'to'], () => {
  const samples = samplesInView(shownLane()), open = new Map(), bands = [], rank = share => shownRevisions().get(share.revision.hash).index;
  samples.forEach((sample, i) => {
    let low = 0;
    for (const part of ['serving', 'idle']) {
      for (const share of [...sample.shares].sort((a, b) => rank(a) - rank(b))) {
        const key = part + share.revision.hash;
        if (open.get(key)?.last !== i - 1) bands.push(open.set(key, {revision: share.revision, part, levels: []}).get(key));
        Object.assign(open.get(key), {last: i, end: samples[i + 1]?.at ?? shownVariant().end}).levels.push({at: sample.at, low, high: low += share[part]});
      }
    }
  });
  return bands;
});

function sharesAt(t) {
  const shares = itemAt(shownLane().samples(), t)?.shares ?? [];
  return new Map(shares.map(s => [s.revision.hash, `${numbers.format(s.serving)} ${SERVING_WORD}, ${numbers.format(s.idle)} not`]));
}

function drawReplicas() {
  const chart = frame(byID('replicas'), mostPods()), {ctx} = chart;
  for (const {revision, part, levels, end} of bandsInView()) {
    trace(ctx, [...steps(chart, levels, end, l => l.high), ...steps(chart, levels, end, l => l.low).reverse()]);
    ctx.fillStyle = part === 'serving' ? revisionColour(revision) : stripes(revisionColour(revision));
    ctx.fill();
  }
  const wanted = drawWanted(chart), now = sharesAt(view.t), all = [...shownRevisions().values()];
  finish(chart);
  const listed = all.length > LEGEND_LIMIT ? all.filter(r => now.has(r.hash)) : all;
  const items = listed.map(r => stateItem(SERVING, r.label + (now.has(r.hash) ? ` (${now.get(r.hash)})` : ''), revisionColour(r)));
  byID('replicas-legend').replaceChildren(...items, ...wanted);
}

// drawCharts gives a chart that stands alone the whole width.
function drawCharts() {
  const overlaid = isMeasured() || variants.length > 1, stacked = hasLane() || !overlaid;
  for (const [id, shown] of [['overlay-section', overlaid], ['replicas-section', stacked]]) {
    byID(id).hidden = !shown;
    byID(id).classList.toggle('wide', overlaid !== stacked);
  }
  if (overlaid) drawOverlay();
  if (stacked) drawReplicas();
}

function wireChart(canvas, linesAt) {
  let startX = null;
  const timeAt = x => chartAxis(canvas).timeAt(x);
  const stop = () => [startX, dragged] = [null, null];
  hover(canvas, x => [duration(timeAt(x)), ...linesAt(timeAt(x))]);
  canvas.addEventListener('pointerdown', event => {
    startX = event.offsetX;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener('pointermove', event => {
    if (startX === null || Math.abs(event.offsetX - startX) < 6) return;
    dragged = {from: timeAt(Math.min(startX, event.offsetX)), to: timeAt(Math.max(startX, event.offsetX))};
    show({});
  });
  canvas.addEventListener('pointerup', event => {
    const change = dragged?.to > dragged?.from ? {...dragged, t: clamp(view.t, dragged.from, dragged.to)} : {t: timeAt(event.offsetX)};
    stop();
    show(change);
  });
  canvas.addEventListener('pointercancel', () => stop() && show({}));
}

function wireCharts() {
  wireChart(byID('overlay'), t => variants.map(v => servingAt(v, t)));
  wireChart(byID('replicas'), t => [...sharesAt(t)].map(([hash, words]) => `${shownRevisions().get(hash).label} (${words})`));
}
