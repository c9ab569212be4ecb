// The project in the picture, what is typed there, and the scripted answers.

/** @param {string} sum */
const cart = (sum) => `from .prices import price_of


def total(cart, discount=0):
    amount = ${sum}
    return round(amount * (1 - discount), 2)
`;

export const COMMITTED = {
  "shop/cart.py": cart("sum(price_of(item) * item.count for item in cart)"),
  "shop/prices.py": "def price_of(item):\n    return item.product.price\n",
};

export const EDITED = { "shop/cart.py": cart("sum(map(price_of, cart))") };

/** A step's `read` is a file that the model reads before it answers. */
export const STEPS = [
  {
    typed: "git diff | ask is this safe to commit?",
    read: "shop/prices.py",
    answer: `**Not yet.** The shorter sum in \`total()\` changes the result:

- \`price_of()\` gives the price of *one* unit, and \`item.count\` is gone.
- A cart with three mugs is now charged for one.`,
  },
  {
    typed: "ask write a test that would have caught it",
    answer: `\`\`\`python
def test_total_counts_every_unit():
    mug = Product("mug", price=8)
    assert total([Item(mug, count=3)]) == 24  # your change gives 8
\`\`\``,
  },
  {
    typed: "ask how do I undo only that hunk?",
    answer: `Pick it interactively, and answer \`y\` at the change to \`total()\`:

\`\`\`sh
git restore --patch shop/cart.py
\`\`\``,
  },
];
