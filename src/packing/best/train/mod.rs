//! Learns the weights and the network from nothing, by packing small boards.

mod fit;
mod network;
mod weights;

pub use network::train_network;
pub use weights::train_weights;
