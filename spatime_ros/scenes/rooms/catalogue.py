"""Which furniture there is, and which rooms it belongs in."""

from typing import NamedTuple


class Model(NamedTuple):
    name: str  # in the BlendSwap-CC-0 library
    size: tuple[float, float, float]  # front to back, side to side and height, metres


# A label's last model is kept for unseen rooms, which do without the labels that have only one.
MODELS = {
    "armchair": (
        Model("armchair2", (0.83, 0.95, 0.78)),
        Model("modernArmchair", (0.85, 0.77, 0.87)),
        Model("winchesterArmchair", (0.93, 1.12, 0.80)),
    ),
    "bed": (
        Model("bed1", (2.08, 1.41, 0.96)),
        Model("bed2", (2.14, 1.45, 1.08)),
        Model("bed3", (2.28, 2.02, 1.14)),
        Model("bedWithTexture", (2.26, 1.98, 0.77)),
    ),
    "bench": (Model("bench", (0.46, 1.70, 0.51)), Model("pianoBench", (0.40, 0.90, 0.50))),
    "cabinet": (
        Model("bookcase", (0.37, 0.92, 1.47)),
        Model("drawersCabinet", (0.61, 0.60, 0.89)),
        Model("glassDoorCabinet", (0.41, 0.60, 0.72)),
        Model("lowerCabinet", (0.61, 0.60, 0.89)),
    ),
    "chair": (
        Model("antiqueChair", (0.63, 0.50, 0.98)),
        Model("chair", (0.53, 0.51, 0.80)),
        Model("chair2", (0.49, 0.40, 0.87)),
        Model("chairWithCushion", (0.44, 0.44, 0.95)),
        Model("oakChair", (0.61, 0.49, 1.18)),
        Model("osakaChair", (0.53, 0.48, 0.77)),
        Model("thonet", (0.58, 0.55, 0.75)),
        Model("plasticChair", (0.58, 0.44, 0.82)),
    ),
    "crate": (
        Model("box", (0.66, 0.90, 0.31)),
        Model("crate", (0.59, 0.60, 0.59)),
        Model("ammoBox", (0.52, 1.00, 0.31)),
    ),
    "desk": (Model("lbDesk", (0.80, 1.60, 0.72)), Model("technicalTable1", (0.90, 1.65, 0.74))),
    "fire extinguisher": (Model("fireExtinguisher", (0.18, 0.31, 0.62)),),
    "guitar": (Model("electricGuitar", (0.32, 0.35, 1.10)),),
    "lamp": (Model("desklamp", (0.30, 0.30, 0.50)),),
    "nightstand": (Model("bedsideTable2", (0.48, 0.49, 0.45)),),
    "oven": (Model("doubleOven", (0.52, 0.60, 1.09)), Model("oven", (0.60, 0.70, 0.68))),
    "piano": (Model("pianoAQueue", (1.70, 1.32, 1.78)),),
    "plant": (
        Model("littlePlant", (0.60, 0.60, 0.55)),
        Model("plant", (0.69, 0.82, 1.17)),
        Model("decorativePlant", (0.60, 0.56, 1.03)),
    ),
    "radiator": (Model("radiator", (0.25, 1.40, 0.73)), Model("radiator3", (0.21, 0.75, 0.70))),
    "refrigerator": (Model("largeFridge", (0.81, 0.93, 1.84)), Model("refrigerator", (0.96, 0.90, 1.72))),
    "shelf": (
        Model("shelves", (0.39, 0.79, 0.79)),
        Model("upperShelves", (0.40, 0.40, 1.30)),
        Model("verticalShelves", (0.39, 0.44, 1.85)),
    ),
    "sink": (
        Model("modernVanity", (0.71, 0.90, 0.93)),
        Model("washbasin", (0.46, 0.56, 0.93)),
        Model("sinkCabinet", (0.61, 0.60, 1.21)),
    ),
    "sofa": (
        Model("couch", (0.88, 2.07, 0.86)),
        Model("couch2", (1.60, 2.30, 0.87)),
        Model("sofa2", (0.75, 1.67, 0.85)),
        Model("winchesterSofa", (0.94, 2.32, 0.80)),
    ),
    "stool": (Model("stool", (0.52, 0.53, 0.98)), Model("stool2", (0.36, 0.36, 0.78))),
    "table": (
        Model("oakTable", (1.24, 1.24, 0.74)),
        Model("tableWithTablecloth", (0.81, 0.80, 0.75)),
        Model("table", (0.90, 1.80, 0.74)),
    ),
    "trash bin": (Model("dustbin", (0.30, 0.30, 0.45)),),
    "tv": (Model("led_tv", (0.18, 0.97, 0.64)),),
    "wardrobe": (
        Model("wardrobeWithSlidingDoors", (0.60, 1.80, 2.13)),
        Model("cupboard", (0.50, 1.25, 1.90)),
    ),
    "whiteboard": (Model("whiteBoard", (0.55, 1.25, 1.29)),),
}

# The rest stands with its back to a wall, unless it has one of these hosts in the room.
FREE_STANDING = {"table", "piano"}
FACES = {"chair": {"table", "desk"}, "stool": {"table"}}
STANDS_ON = {"lamp": {"nightstand", "desk"}, "tv": {"shelf", "desk"}}

# Each kind of room: what is placed first, and what the remainder is drawn from.
ROOMS = (
    (
        ("sofa", "table", "shelf", "tv"),
        ("armchair", "armchair", "cabinet", "chair", "chair", "guitar", "piano", "plant", "plant", "sofa"),
    ),
    (
        ("bed", "wardrobe", "nightstand", "desk", "lamp"),
        ("armchair", "bench", "cabinet", "chair", "guitar", "nightstand", "plant", "radiator", "shelf", "tv"),
    ),
    (
        ("table", "refrigerator", "sink", "oven", "chair"),
        ("bench", "cabinet", "cabinet", "chair", "chair", "crate", "plant", "stool", "stool", "trash bin"),
    ),
    (
        ("desk", "whiteboard", "chair", "shelf"),
        ("cabinet", "chair", "crate", "desk", "fire extinguisher", "lamp", "plant", "sofa", "table", "tv"),
    ),
)
