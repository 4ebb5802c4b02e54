// Follows cards from place to place, through a player's own night or through others' stories.

export class Following {
  constructor(places) {
    // A card is named by the place where it was dealt.
    this.cardAt = new Map(places.map((place) => [place, place]));
    this.roleOf = new Map();
  }

  roleAt(place) {
    return this.roleOf.get(this.cardAt.get(place));
  }

  see(place, role) {
    this.roleOf.set(this.cardAt.get(place), role);
  }

  // Where two stories disagree about a card, the earlier stands.
  suppose(place, role) {
    if (!this.roleAt(place)) this.see(place, role);
  }

  // Each card goes to the next place of the ring.
  move(ring) {
    const cards = ring.map((place) => this.cardAt.get(place));
    cards.forEach((card, index) => this.cardAt.set(ring[(index + 1) % ring.length], card));
  }
}

export function followStories(places, stories) {
  const cards = new Following(places);
  for (const { by, card } of stories) if (card) cards.suppose(by, card);
  for (const { shows, moves, after } of stories) {
    shows.forEach(({ place, card }) => cards.suppose(place, card));
    moves.forEach((ring) => cards.move(ring));
    after.forEach(({ place, card }) => cards.suppose(place, card));
  }
  return cards;
}
