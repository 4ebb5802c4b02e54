// Where the seats and the center cards go: the largest cards, on the roundest ring, that fit.

export const CARD_SHAPE = 1.36;
const NAME_HEIGHT = 18;
const STEPS = 240;
const CENTER_GAP = 6;
// A ring gets squarer only to keep its cards from getting smaller than this.
const SQUARENESS = [
  { power: 2.3 },
  { power: 3, below: 44 },
  { power: 4.5, below: 38 },
  { power: 8, below: 33 },
];

// A point of a superellipse. Turn 0 is at the bottom, and it goes clockwise: to one's left.
export function onOval({ x, y, across, down, power }, turn) {
  const bent = (value) => Math.sign(value) * Math.abs(value) ** (2 / power);
  const angle = 2 * Math.PI * turn;
  return { x: x - across * bent(Math.sin(angle)), y: y + down * bent(Math.cos(angle)) };
}

// Distance is counted in seats, which are not square, so that the gaps look even.
function spread(oval, count, seat) {
  const points = Array.from({ length: STEPS + 1 }, (_, step) => onOval(oval, step / STEPS));
  const along = [0];
  points.slice(1).forEach((point, step) => {
    const sideways = Math.abs(point.x - points[step].x) / seat.width;
    const upward = Math.abs(point.y - points[step].y) / seat.height;
    along.push(along[step] + Math.max(sideways, upward));
  });
  return Array.from({ length: count }, (_, index) => {
    const wanted = (along[STEPS] * index) / count;
    const step = along.findIndex((distance) => distance > wanted) - 1;
    const share = (wanted - along[step]) / (along[step + 1] - along[step]);
    const [from, to] = [points[step], points[step + 1]];
    return { ...seat, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  });
}

function arranged(width, height, seats, center, card, power) {
  const seat = {
    card,
    width: Math.max(card * 1.42, card + 26),
    height: card * CARD_SHAPE + NAME_HEIGHT,
  };
  const across = Math.min(width - seat.width, height * 1.3) / 2;
  const sky = card > 44 ? 40 : 0;
  const down = Math.min((height - seat.height - sky) / 2, across * (0.9 + seats / 22));
  const spare = height - seat.height - 2 * down;
  const oval = {
    x: width / 2,
    y: height / 2 + Math.max(spare * 0.3, sky / 2),
    across,
    down,
    power,
  };
  const small = Math.max(card * 0.84, Math.min(card, 34));
  const middle = Array.from({ length: center }, (_, index) => ({
    card: small,
    width: small + CENTER_GAP,
    height: small * CARD_SHAPE + NAME_HEIGHT,
    x: oval.x + (index - (center - 1) / 2) * (small + CENTER_GAP),
    y: oval.y,
  }));
  return { oval, card, seats: spread(oval, seats, seat), center: middle };
}

function isRoomy({ seats, center, card }) {
  const gap = Math.max(3, (card - 34) * 0.6);
  const apart = (one, other) =>
    Math.abs(one.x - other.x) >= (one.width + other.width) / 2 + 1 ||
    Math.abs(one.y - other.y) >= (one.height + other.height) / 2 + gap;
  return seats.every((seat, index) =>
    [...seats.slice(index + 1), ...center].every((other) => apart(seat, other)),
  );
}

export function ring(width, height, seats, center) {
  const smallest = 20;
  for (let card = Math.min(84, Math.round(width / 5.8)); card > smallest; card--) {
    for (const { power, below = Infinity } of SQUARENESS) {
      const layout = card < below && arranged(width, height, seats, center, card, power);
      if (layout && isRoomy(layout)) return layout;
    }
  }
  return arranged(width, height, seats, center, smallest, SQUARENESS.at(-1).power);
}

export function startingAt(seats, isFirst) {
  const first = Math.max(0, seats.findIndex(isFirst));
  return [...seats.slice(first), ...seats.slice(0, first)];
}
