// The pods on their nodes at one time. Every node keeps its place for the whole run, and only those in sight are drawn.

const CELL = 18, CARD_HEAD = 24, GAP = 8, ZONE_HEAD = 22, CARD_ROWS = 12;
let podsInSight = [];

const lasts = (steps, i) => steps[i + 1]?.at !== steps[i].at;
const allPods = derived(['variant', 'workload'], () => [shownLane(), ...[...shownVariant().workloads.values()].filter(lane => lane !== shownLane())].flatMap(lane => lane.lives()));

// crowding gives the most pods that were ever on one node, and that ever waited for one.
const crowding = derived(['variant'], () => {
  const moves = [], held = new Map(), most = {onNode: 1, waiting: 0};
  const permanent = new Set(shownVariant().lanes[NODE_LANE].lives().filter(node => node.steps.at(-1).state !== GONE).map(node => node.name));
  for (const life of allPods()) {
    const steps = life.steps.filter((_, i) => lasts(life.steps, i));
    if (steps.some(step => step.state === LOST && !permanent.has(step.place))) most.waiting ||= 1;
    steps.forEach((step, i) => {
      const last = steps[i - 1], [left, entered] = [last, step].map(s => s && s.state !== GONE ? s.place : null);
      if (left !== entered && left !== null) moves.push({at: step.at, place: left, by: -1});
      if (left !== entered && entered !== null) moves.push({at: step.at, place: entered, by: 1});
    });
  }
  for (const {place, by} of moves.sort((a, b) => a.at - b.at || a.by - b.by)) {
    const n = held.set(place, (held.get(place) ?? 0) + by).get(place), key = place ? 'onNode' : 'waiting';
    most[key] = Math.max(most[key], n);
  }
  return most;
});

const zones = derived(['variant'], () => {
  const found = new Map();
  for (const life of shownVariant().lanes[NODE_LANE].lives()) {
    for (const zone of new Set(life.steps.map(step => step.place))) {
      if (!found.has(zone)) found.set(zone, new Map());
      found.get(zone).set(life.name, [...found.get(zone).get(life.name) ?? [], life]);
    }
  }
  const byName = map => [...map].sort(([a], [b]) => naturalOrder(a, b));
  return byName(found).map(([name, nodes]) => ({name, nodes: byName(nodes)}));
});

const cellsAcross = width => Math.max(1, Math.floor((width - GAP) / CELL));
const cardHeight = (pods, width, rows) => CARD_HEAD + Math.min(rows, Math.ceil(pods / cellsAcross(width))) * CELL + 4;

// layOut puts zones side by side, and within each a grid of nodes.
function layOut(width) {
  const across = clamp(Math.floor(width / 200), 1, Math.max(1, zones().length)), zoneWidth = (width + 2 * GAP) / across - 2 * GAP;
  const columns = Math.max(1, Math.floor(zoneWidth / (crowding().onNode > 60 ? 300 : 175))), cardWidth = (zoneWidth + GAP) / columns - GAP;
  const height = cardHeight(crowding().onNode, cardWidth, CARD_ROWS), heads = [], cards = [];
  let top = 0, bottom = 0;
  zones().forEach((zone, i) => {
    if (i % across === 0) top = bottom;
    const left = i % across * (zoneWidth + 2 * GAP), head = zone.name || zones().length > 1 ? ZONE_HEAD : 0;
    if (head) heads.push({words: zone.name ? `zone ${zone.name}` : 'no zone', x: left, y: top + 10, width: zoneWidth});
    zone.nodes.forEach(([name, lives], j) => {
      cards.push({name, lives, zone: zone.name, x: left + j % columns * (cardWidth + GAP), y: top + head + Math.floor(j / columns) * (height + GAP), width: cardWidth, height});
      bottom = Math.max(bottom, cards.at(-1).y + height + GAP);
    });
  });
  const {waiting} = crowding();
  return {heads, cards, waiting: {x: 0, y: bottom, width, height: waiting && cardHeight(waiting, width, 3)}};
}

function drawPods(ctx, card, pods) {
  const across = cellsAcross(card.width), room = across * Math.floor((card.height - CARD_HEAD) / CELL);
  const drawn = pods.length > room ? pods.slice(0, Math.max(0, room - 3)) : pods;
  const corner = i => [card.x + GAP + i % across * CELL, card.y + CARD_HEAD + Math.floor(i / across) * CELL];
  drawn.forEach(({life, step}, i) => {
    const [x, y] = corner(i), ours = life.lane === shownLane();
    paintPod(ctx, step.state, podColour(life), x, y, CELL - 4, CELL - 4);
    ctx.strokeStyle = theme.ink;
    if (ours && life.name === view.pod) ctx.strokeRect(x - 1.5, y - 1.5, CELL - 1, CELL - 1);
    podsInSight.push({x, y, life, step});
  });
  const [x, y] = corner(drawn.length);
  if (drawn !== pods) label(ctx, '+' + numbers.format(pods.length - drawn.length), x, y + 8);
}

function drawCard(ctx, card, name, {words = '', colour = theme.rule, dash = [], fill = theme.wash}) {
  box(ctx, fill, card.x, card.y, card.width, card.height);
  ctx.save();
  ctx.setLineDash(dash);
  Object.assign(ctx, {strokeStyle: colour, lineWidth: words ? 2 : 1}).strokeRect(card.x + 1, card.y + 1, card.width - 2, card.height - 2);
  ctx.font = 'bold ' + FONT;
  const room = card.width - 3 * GAP - ctx.measureText(words).width;
  label(ctx, words, card.x + card.width - GAP, card.y + 13, colour, 'right');
  ctx.restore();
  label(ctx, fitted(ctx, name, room), card.x + GAP, card.y + 13, theme.ink);
}

function nodeStyle(step) {
  if (!step) return {fill: theme.card, dash: [2, 4], words: 'absent', colour: theme.other};
  const isCordoned = step.status.includes('SchedulingDisabled');
  if (step.state === LOST) return {words: isCordoned ? 'failed, cordoned' : 'failed', colour: theme.alarm};
  if (isCordoned) return {words: 'cordoned', colour: theme.ink, dash: [6, 3]};
  return step.status === 'Ready' ? {} : {words: 'not ready', colour: theme.faint};
}

const nodeAt = card => card.lives.map(life => itemAt(life.steps, view.t)).find(step => step && step.state !== GONE && step.place === card.zone);

const placement = derived(['variant', 'workload', 't'], () => {
  const byNode = new Map(), tally = new Map();
  for (const life of allPods()) {
    const step = itemAt(life.steps, view.t);
    if (!step || step.state === GONE || life.lane.dropped && view.t < life.lane.droppedUntil) continue;
    if (!byNode.has(step.place)) byNode.set(step.place, []);
    byNode.get(step.place).push({life, step});
    if (life.lane === shownLane()) tally.set(step.state, (tally.get(step.state) ?? 0) + 1);
  }
  return {byNode, tally};
});

const statesMet = derived(['variant', 'workload'], () =>
  new Set(shownLane().lives().flatMap(({steps}) => steps.filter((step, i) => lasts(steps, i)).map(step => step.state))));

function describeNodes(cards) {
  const present = cards.map(nodeAt).filter(Boolean), styles = present.map(step => nodeStyle(step).words ?? '');
  const troubled = ['failed', 'cordoned'].map(word => [styles.filter(words => words.includes(word)).length, word]).filter(([n]) => n);
  const words = [`at ${duration(view.t)}: ${counted(present.length, 'node')}`, ...troubled.map(pair => pair.join(' '))].join(', ');
  const missing = shownVariant().lanes.filter(lane => lane.dropped && view.t < lane.droppedUntil).map(lane => lane.key);
  byID('nodes-time').textContent = words + (missing.length ? `. Left out at this time: ${missing.slice(0, 5).join(', ')}${missing.length > 5 ? ' and more' : ''}` : '');
  byID('nodes').setAttribute('aria-label', words);
  const items = [...STATE_NAMES].filter(([state]) => state !== GONE && statesMet().has(state))
    .map(([state, name]) => stateItem(state, `${name}: ${numbers.format(placement().tally.get(state) ?? 0)}`, theme.revisions[0]));
  byID('nodes-legend').replaceChildren(...items, ...shownVariant().workloads.size > Number(hasLane()) ? [stateItem(SERVING, hasLane() ? 'other workloads' : 'pods', theme.other)] : []);
}

function drawNodes() {
  const layout = layOut(byID('nodes').clientWidth), {waiting} = layout, {byNode} = placement();
  const {ctx, height, top} = scrolledSurface('nodes', waiting.y + waiting.height);
  podsInSight = [];
  for (const head of layout.heads) label(ctx, fitted(ctx, head.words, head.width), head.x, head.y);
  for (const card of layout.cards.filter(c => c.y + c.height > top && c.y < top + height)) {
    const step = nodeAt(card);
    drawCard(ctx, card, card.name, nodeStyle(step));
    if (step) drawPods(ctx, card, byNode.get(card.name) ?? []);
  }
  const present = new Set(layout.cards.filter(nodeAt).map(card => card.name));
  if (waiting.height) {
    drawCard(ctx, waiting, 'on no node', {fill: theme.card});
    drawPods(ctx, waiting, [...byNode].filter(([name]) => !present.has(name)).flatMap(([, pods]) => pods));
  }
  describeNodes(layout.cards);
}

function wireNodes() {
  const scroller = byID('nodes-scroll');
  const podAt = (x, y) => podsInSight.find(p => x >= p.x && x < p.x + CELL && y + scroller.scrollTop >= p.y && y + scroller.scrollTop < p.y + CELL);
  scroller.addEventListener('scroll', drawNodes);
  hover(byID('nodes'), (x, y) => {
    const pod = podAt(x, y);
    return pod && [pod.life.name, pod.life.lane.key, describeStep(pod.step)];
  });
  byID('nodes').addEventListener('click', event => {
    const pod = podAt(event.offsetX, event.offsetY);
    if (!pod) return;
    show({workload: pod.life.lane.key, pod: pod.life.name});
    byID('picked').scrollIntoView({block: 'nearest'});
  });
}
