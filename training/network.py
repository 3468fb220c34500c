"""The acoustic model of vosk-model-small-en-us-0.15 in PyTorch: sound in, scores of speech sounds out."""

import torch
from torch import Tensor
from torch.nn.functional import linear, pad

from voice.audio import RATE

WINDOW, HOP, FFT, BANDS = 400, 160, 512, 40
LOWEST, HIGHEST = 20, 7600  # hertz
EVERY = 3  # frames for each score
BEFORE, AFTER = 26, 14  # frames that a score depends on
# How many steps back, and then ahead, each of the layers "tdnnf2" to "tdnnf12" looks.
REACH = [(1, 1)] * 3 + [(0, 0)] + [(1, 1)] * 3 + [(1, 0)] * 4


def cepstra(sound: Tensor, warp: Tensor | float = 1) -> Tensor:
    """Kaldi's features. `warp` stretches the spectrum, as a shorter or longer throat would."""
    count = torch.arange(WINDOW)
    frames = (sound * 32767 + torch.randn_like(sound)).unfold(-1, WINDOW, HOP)
    frames = frames - frames.mean(-1, keepdim=True)
    frames = frames - 0.97 * torch.cat([frames[..., :1], frames[..., :-1]], -1)
    window = torch.hann_window(WINDOW, periodic=False) ** 0.85
    power = torch.fft.rfft(frames * window, FFT)[..., :-1].abs() ** 2

    def mel(hertz: Tensor | int) -> Tensor:
        return torch.log1p(torch.as_tensor(hertz) / 700)

    hertz = count[: FFT // 2, None] * RATE / FFT
    hertz = hertz * (1 + (warp - 1) * (2 - hertz / 4000).clamp(0, 1))  # the top stays where it is
    place = (mel(hertz) - mel(LOWEST)) / (mel(HIGHEST) - mel(LOWEST)) * (BANDS + 1)
    band = count[:BANDS]
    triangles = (1 - (place - band - 1).abs()).clamp(min=0)
    cosines = torch.cos(torch.pi / BANDS * (band[:, None] + 0.5) * band) * (2 / BANDS) ** 0.5
    lifter = torch.where(band > 0, 1 + 11 * torch.sin(torch.pi * band / 22), 0.5**0.5)
    return (power @ triangles).clamp(min=1e-7).log() @ cosines * lifter


def scores(features: Tensor, w: dict[str, Tensor]) -> Tensor:
    """By the weights `w`, with an i-vector of zeros."""

    def layer(name: str, x: Tensor, reach: int = 0) -> Tensor:
        x = torch.cat([x[:, :-1], x[:, 1:]], -1) if reach else x
        matrix = w[f"{name}/LinearParams" if f"{name}/LinearParams" in w else f"{name}/Params"]
        return linear(x, matrix[:, : x.shape[-1]], w.get(f"{name}/BiasParams"))

    def norm(name: str, x: Tensor) -> Tensor:
        return (x - w[f"{name}/StatsMean"]) * (w[f"{name}/StatsVar"] + 1e-3).rsqrt()

    x = pad(features, (0, 0, BEFORE, AFTER), "replicate")
    x = torch.cat([x[:, 2:-2], x[:, 3:-1] - x[:, 1:-3], x[:, :-4] + x[:, 4:] - 2 * x[:, 2:-2]], -1)
    x = norm("tdnn1.batchnorm", layer("tdnn1.affine", norm("delta", x)).relu())
    for n, (back, ahead) in enumerate(REACH, 2):
        x = x if back else x[:, ::EVERY]
        y = layer(f"tdnnf{n}.affine", layer(f"tdnnf{n}.linear", x, back), ahead)
        x = 0.75 * x[:, back : back + y.shape[1]] + norm(f"tdnnf{n}.batchnorm", y.relu())
    x = layer("prefinal-chain.affine", layer("prefinal-l", x)).relu()
    x = layer("prefinal-chain.linear", norm("prefinal-chain.batchnorm1", x))
    return layer("output.affine", norm("prefinal-chain.batchnorm2", x))
