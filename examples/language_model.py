"""Plays a game of `skirmish` with a small language model, which it fetches from Hugging Face.

python examples/language_model.py                    # SmolLM2, with 135 million parameters.
python examples/language_model.py NAME_OR_FOLDER 3   # Another chat model, for three decisions.

It needs the package transformers, 5.27 or later.
"""

import itertools
import operator
import sys

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

import ortona.rl

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


class Chooser:
    """Answers with the likeliest number of the list, so that even a weak model never forfeits."""

    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
        self.cache = DynamicCache()
        self.tokens: list[int] = []  # Of the last prompt.

    @torch.inference_mode()
    def __call__(self, prompt: str, options: int) -> int:
        """One forward pass, over only what differs from the last prompt. At most nine options."""
        chat = [{"role": "user", "content": prompt}]
        text = self.tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True)
        tokens = self.tokenizer.encode(f"{text}I choose option #", add_special_tokens=False)
        shared = sum(itertools.takewhile(bool, map(operator.eq, self.tokens, tokens[:-1])))
        self.cache.crop(shared - len(self.tokens))
        self.tokens = tokens
        fresh = torch.tensor([tokens[shared:]])
        logits = self.model(fresh, cache=self.cache, logits_to_keep=1).logits[0, -1]
        assert self.cache.get_seq_length() == len(tokens), "the model did not use the cache"
        digits = self.tokenizer.convert_tokens_to_ids([str(it + 1) for it in range(options)])
        return int(logits[digits].argmax()) + 1


def main(name: str = SMALL_MODEL, decisions: str = "1000") -> None:
    """Takes the command's arguments."""
    choose = Chooser(name)
    env = ortona.rl.text_env("skirmish", opponent="random", side="blue", strict=True)
    prompt, info = env.reset(seed=1)
    for _ in range(int(decisions)):
        options, turn = info["options"], env.game_state().turn
        number = choose(prompt, len(options))
        print(f"Turn {turn}, {len(choose.tokens)} tokens: {number}. {options[number - 1]}")
        prompt, reward, is_over, _, info = env.step(number)
        if is_over:
            result = ("loses", "draws", "wins")[int(reward) + 1]
            print("The model {}, {} to {}.".format(result, *env.game_state().victory_points))
            break


if __name__ == "__main__":
    main(*sys.argv[1:])
