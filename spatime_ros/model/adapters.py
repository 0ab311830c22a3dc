"""The trained part of a model (Sec. 4.1): LoRA, the state-token embeddings and the projector."""

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import nn

from spatime_ros.model.spare import Widened, widen
from spatime_ros.model.spatime import SpaTime

LORA_TARGETS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]


def add_adapters(model: SpaTime, masters: bool = False) -> None:
    """Afterwards the trained part, and nothing else, requires gradients. `masters` holds it in float32."""
    config, backbone = model.config.adapter, model.backbone
    model.requires_grad_(False)
    adapted = "|".join(map(str, range(config.spare_layers, len(backbone.decoder.layers))))
    targets = rf"layers\.({adapted})\.\w+\.({'|'.join(LORA_TARGETS)})"
    lora = LoraConfig(
        r=config.rank, lora_alpha=config.alpha, lora_dropout=config.dropout, target_modules=targets
    )
    inject_adapter_in_model(lora, backbone.decoder)  # the vision tower's layers share these names
    add_spares(model)
    if config.embeddings == "full":
        for table in backbone.tables():
            table.requires_grad_(True)
    else:
        backbone.state_rows = nn.Parameter(
            torch.stack([table[backbone.state_ids] for table in backbone.tables()])
        )
    if model.projector is not None:
        model.projector.requires_grad_(True)
    for parameter in model.parameters() if masters else ():
        if parameter.requires_grad:
            parameter.data = parameter.data.float()


def add_spares(model: SpaTime) -> None:
    count, backbone = model.config.adapter.spare_layers, model.backbone
    for layer in backbone.decoder.layers[:count]:
        widen(layer)
    layers, kv_heads, head_dim = backbone.cache_shape
    backbone.cache_shape = layers, kv_heads + (count > 0), head_dim


@torch.no_grad()
def merge_adapters(model: SpaTime) -> None:
    """Folds the trained part into the backbone's weights, so that it costs nothing in a round."""
    backbone = model.backbone
    for name, module in list(backbone.decoder.named_modules()):
        if isinstance(module, LoraLayer):
            module.merge()
            backbone.decoder.set_submodule(name, module.get_base_layer())
        elif isinstance(module, Widened):
            backbone.decoder.set_submodule(name, module.merged())
    if backbone.state_rows is not None:
        for table, rows in zip(backbone.tables(), backbone.state_rows, strict=True):
            table[backbone.state_ids] = rows.to(table.dtype)
        backbone.state_rows = None
    model.requires_grad_(False)
