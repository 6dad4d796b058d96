"""Questions about a whole map: how far the party can get, and how long between all places."""
