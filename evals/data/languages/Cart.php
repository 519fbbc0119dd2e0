<?php
namespace Shop;

class Cart
{
    public function __construct(private array $prices) {}

    /** Adds up the basket. */
    public function total(int $extra): int { return $this->round(array_sum($this->prices) + $extra); }

    private function round(int $value): int { return $value + 1; }
}
