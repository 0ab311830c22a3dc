"""The backbone's tokenizer, with the state tokens added and users' text kept as text."""

import re
from collections.abc import Iterable, Sequence

from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers


class StreamTokenizer:
    def __init__(self, tokenizer: Tokenizer, state_tokens: Sequence[str]) -> None:
        self.base_size = tokenizer.get_vocab_size()
        tokenizer.add_special_tokens(list(state_tokens))
        self.state_ids = [tokenizer.encode(token, add_special_tokens=False).ids[0] for token in state_tokens]
        self.size = tokenizer.get_vocab_size()
        self._full = tokenizer
        # The same vocabulary without the added tokens: nothing that it encodes can be a control token.
        self._plain = Tokenizer(tokenizer.model)
        self._plain.normalizer = tokenizer.normalizer
        self._plain.pre_tokenizer = tokenizer.pre_tokenizer
        self._controls = {token.content: id_ for id_, token in tokenizer.get_added_tokens_decoder().items()}
        self._control = re.compile(f"({'|'.join(map(re.escape, self._controls))})")

    def encode(self, template: str, text: str = "") -> list[int]:
        """Control tokens count in `template`, and never in `text`, which replaces its `{text}`."""
        ids = []
        for piece in self._control.split(template):
            if piece in self._controls:
                ids.append(self._controls[piece])
            else:
                ids += self._plain.encode(piece.replace("{text}", text)).ids
        return ids

    def decode(self, ids: Sequence[int]) -> str:
        return self._full.decode(list(ids), skip_special_tokens=True).strip()


def stand_in_tokenizer(texts: Iterable[str], controls: Sequence[str]) -> Tokenizer:
    """For random weights. Each word of `texts` and each digit is one token, much as in the real ones."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Digits(individual_digits=True), pre_tokenizers.ByteLevel(add_prefix_space=False)]
    )
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator(texts, trainers.BpeTrainer(initial_alphabet=alphabet, show_progress=False))
    tokenizer.add_special_tokens(list(controls))
    return tokenizer
