// One bar for each pod of the workload. Only the rows in sight are drawn.

const ROW = 17;
const livesAxis = () => timeline(Math.min(170, byID('lives').clientWidth * 0.36), byID('lives').clientWidth - 12);

const sought = () => view.filter.trim().toLowerCase();
const isPicked = life => life.name === view.pod && life.lane === shownLane();

// A search goes through all workloads.
const livesInView = derived(['variant', 'workload', 'from', 'to', 'filter'], () => {
  const words = sought(), matches = name => name.toLowerCase().includes(words);
  return (words ? [...shownVariant().workloads.values()] : shownLanes()).flatMap(lane => lane.lives()).filter(({name, lane, steps}) =>
    steps[0].at <= view.to && (steps.at(-1).state !== GONE || steps.at(-1).at >= view.from) &&
    (matches(name) || matches(lane.key) || steps.some(step => matches(step.place)))).sort((a, b) => a.steps[0].at - b.steps[0].at);
});

function drawLife(ctx, axis, life, y) {
  const {steps} = life, colour = podColour(life);
  let from = Math.max(0, lastAtOrBefore(steps, view.from)), free = -Infinity;
  for (let i = from; i < steps.length && steps[i].at <= view.to; i++) {
    if (steps[i + 1]?.state === steps[i].state) continue;
    const left = axis.x(steps[from].at), until = steps[i + 1]?.at ?? shownVariant().end, right = axis.x(until);
    if (until > steps[from].at && right > free) paintPod(ctx, steps[i].state, colour, left, y + 2, Math.max(1, right - left), ROW - 5);
    [from, free] = [i + 1, Math.max(free, Math.ceil(right))];
  }
  // The state in which the view ends may have had several steps, the last of them out of view.
  if (steps[from]?.at <= view.to) paintPod(ctx, steps[from].state, colour, axis.x(steps[from].at), y + 2, axis.right - axis.x(steps[from].at), ROW - 5);
}

function drawRestarts(ctx, axis, {steps}, y) {
  let free = -Infinity;
  for (let i = lastAtOrBefore(steps, view.from) + 1; steps[i]?.at <= view.to; i++) {
    if (!(steps[i].restarts > steps[i - 1]?.restarts) || axis.x(steps[i].at) < free) continue;
    box(ctx, theme.ink, axis.x(steps[i].at), y, 1, 5);
    free = axis.x(steps[i].at) + 3;
  }
}

function drawLives() {
  const lives = livesInView(), {ctx, width, height, top} = scrolledSurface('lives', lives.length * ROW), axis = livesAxis();
  for (let row = Math.floor(top / ROW); row < lives.length && row * ROW < top + height; row++) {
    const life = lives[row], y = row * ROW, exists = (itemAt(life.steps, view.t)?.state ?? GONE) !== GONE;
    if (isPicked(life)) box(ctx, theme.rule, 0, y, width, ROW);
    label(ctx, fitted(ctx, life.name, axis.left - 8), 2, y + ROW / 2, exists ? theme.ink : theme.faint);
    drawLife(ctx, axis, life, y);
    drawRestarts(ctx, axis, life, y);
  }
  drawQuiet(ctx, axis, top, top + height);
  drawCursor(ctx, axis, top, top + height);
  drawTimeAxis(surface(byID('lives-axis')).ctx, axis, 0);
  const scope = sought() ? ' found in all workloads' : hasLane() ? '' : ' in its namespace';
  byID('lives-hint').textContent = `${counted(lives.length, 'pod')}${scope}, oldest first, drawn as on the nodes above. A tick is a restart. Pick a pod to ask why.`;
}

function pickRow(row) {
  const scroller = byID('lives-scroll'), life = livesInView()[row];
  if (!life) return;
  scroller.scrollTop = clamp(scroller.scrollTop, (row + 1) * ROW - scroller.clientHeight, row * ROW);
  show({workload: life.lane.key, pod: life.name});
}

function wireLives() {
  const scroller = byID('lives-scroll'), rowAt = y => Math.floor((y + scroller.scrollTop) / ROW);
  scroller.addEventListener('scroll', drawLives);
  scroller.addEventListener('keydown', event => {
    const move = {ArrowUp: -1, ArrowDown: 1}[event.key];
    if (!move) return;
    event.preventDefault();
    pickRow(Math.max(0, livesInView().findIndex(isPicked) + move));
  });
  byID('lives').addEventListener('click', event => pickRow(rowAt(event.offsetY)));
  hover(byID('lives'), (x, y) => {
    const life = livesInView()[rowAt(y)], t = x < livesAxis().left ? view.t : livesAxis().timeAt(x), step = life && itemAt(life.steps, t);
    return life && [life.name, life.lane.key, `${duration(t)}: ${step ? describeStep(step) : 'not yet created'}`];
  });
}
