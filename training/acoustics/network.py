"""The acoustic model in PyTorch, so that it can be tuned: sound in, scores of speech sounds out."""

import torch
from torch import Tensor
from torch.nn.functional import linear, pad

from voice.audio import BLOCK, RATE
from voice.recognition.acoustics import FRAMES_PER_STEP, REACH
from voice.recognition.features import COSINE_TRANSFORM, EMPHASIS, FFT, TAPER, WINDOW, mel_filters

BEFORE, AFTER = 26, 14  # frames that a score depends on


def cepstra(sound: Tensor, warp: Tensor | float = 1) -> Tensor:
    """Kaldi's features. `warp` stretches the spectrum, as a shorter or longer throat would."""
    frames = (sound * 32767 + torch.randn_like(sound)).unfold(-1, WINDOW, BLOCK)
    frames = frames - frames.mean(-1, keepdim=True)
    frames = frames - EMPHASIS * torch.cat([frames[..., :1], frames[..., :-1]], -1)
    power = torch.fft.rfft(frames * torch.tensor(TAPER), FFT).abs() ** 2
    hertz = torch.fft.rfftfreq(FFT, 1 / RATE)
    hertz = hertz * (1 + (warp - 1) * (2 - hertz / 4000).clamp(0, 1))  # the top stays where it is
    bands = power @ torch.tensor(mel_filters(hertz.numpy()))
    return bands.clamp(min=1e-7).log() @ torch.tensor(COSINE_TRANSFORM)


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
        x = x if back else x[:, ::FRAMES_PER_STEP]
        y = layer(f"tdnnf{n}.affine", layer(f"tdnnf{n}.linear", x, back), ahead)
        x = 0.75 * x[:, back : back + y.shape[1]] + norm(f"tdnnf{n}.batchnorm", y.relu())
    x = layer("prefinal-chain.affine", layer("prefinal-l", x)).relu()
    x = layer("prefinal-chain.linear", norm("prefinal-chain.batchnorm1", x))
    return layer("output.affine", norm("prefinal-chain.batchnorm2", x))
