pub struct Cart {
    prices: Vec<u32>,
}

impl Cart {
    /// Adds up the basket.
    pub fn total(&self, extra: u32) -> u32 {
        round(self.prices.iter().sum::<u32>() + extra)
    }
}

fn round(value: u32) -> u32 {
    value + 1
}
