"""One colour card, as a camera would send it in each encoding."""

import cv2
import numpy as np

PATCH = 16  # pixels
COLOURS = np.uint8(
    [[(200, 30, 40), (30, 190, 60), (40, 50, 210)], [(230, 220, 40), (128, 128, 128), (20, 20, 20)]]
)
CARD = COLOURS.repeat(PATCH, axis=0).repeat(PATCH, axis=1)
GREY = np.rint(CARD @ [0.299, 0.587, 0.114]).astype(np.uint8)


def patches(rgb):
    """Each patch's centre: demosaicing and JPEG blur the edges."""
    assert rgb.shape == CARD.shape
    return rgb[PATCH // 2 :: PATCH, PATCH // 2 :: PATCH].astype(int)


def raw_cards():
    """Each encoding's name, pixels and expected RGB."""
    opaque, grey = np.full(GREY.shape, 255, np.uint8), np.dstack([GREY] * 3)
    yield "rgb8", CARD, CARD
    yield "bgr8", CARD[..., ::-1], CARD
    yield "rgba8", np.dstack([CARD, opaque]), CARD
    yield "bgra8", np.dstack([CARD[..., ::-1], opaque]), CARD
    yield "mono8", GREY, grey
    for order in "<>":
        yield "mono16", (GREY.astype(int) * 256 + 77).astype(f"{order}u2"), grey
    bt601 = np.array([[65.481, 128.553, 24.966], [-37.797, -74.203, 112], [112, -93.786, -18.214]])
    y, u, v = np.rint(CARD / 255 @ bt601.T + [16, 128, 128]).astype(np.uint8).transpose(2, 0, 1)
    chroma = np.where(np.arange(CARD.shape[1]) % 2, v, u)
    yield "yuv422", np.dstack([chroma, y]), CARD
    yield "yuv422_yuy2", np.dstack([y, chroma]), CARD
    for pattern in ("rggb", "bggr", "gbrg", "grbg"):
        sites = np.tile(
            np.reshape(["rgb".index(site) for site in pattern], (2, 2)), np.array(GREY.shape) // 2
        )
        yield f"bayer_{pattern}8", np.take_along_axis(CARD, sites[..., None], axis=2)[..., 0], CARD


def raw_fields(encoding, pixels, padding):
    """Those of a sensor_msgs/Image."""
    rows = np.ascontiguousarray(pixels).reshape(len(pixels), -1).view(np.uint8)
    rows = np.pad(rows, ((0, 0), (0, padding)), constant_values=255)
    sizes = {"height": len(pixels), "width": pixels.shape[1], "step": rows.shape[1]}
    return sizes | {
        "encoding": encoding,
        "is_bigendian": int(pixels.dtype.byteorder == ">"),
        "data": rows.tobytes(),
    }


def compressed_cards():
    """Each format's name and bytes, as image_transport writes them."""
    best = [cv2.IMWRITE_JPEG_QUALITY, 100]
    yield "rgb8; jpeg compressed bgr8", cv2.imencode(".jpg", CARD[..., ::-1], best)[1].tobytes()
    yield "rgb8; png compressed bgr8", cv2.imencode(".png", CARD[..., ::-1])[1].tobytes()
