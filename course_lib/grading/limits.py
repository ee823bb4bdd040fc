"""What a notebook may use while it is marked."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 30  # of processor time, so a busy machine costs nobody a mark
    memory_mb: int = 2048
    threads: int = 64
    written_mb: int = 256
    output_characters: int = 20_000  # of text from one cell
    picture_characters: int = 1_000_000  # of pictures from one cell

    @property
    def waiting_seconds(self) -> float:
        """The limit by the clock, for a cell that sleeps or waits."""
        return max(3 * self.cell_seconds, 20)

    @property
    def notebook_seconds(self) -> float:
        """The limit by the clock for a whole notebook."""
        return 10 * self.waiting_seconds
