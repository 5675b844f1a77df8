//! Tells when whoever asked has gone, so that their work can be dropped.

use std::future::{pending, poll_fn};
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use tokio::net::TcpStream;

/// A caller who has only finished sending looks like one who has left, so a quick answer still
/// goes out.
const GRACE: Duration = Duration::from_millis(500);

/// A second handle on a connection.
#[derive(Clone)]
pub struct Caller(Arc<TcpStream>);

impl Caller {
    pub fn on(stream: TcpStream) -> io::Result<(Self, TcpStream)> {
        let stream = stream.into_std()?;
        let second = TcpStream::from_std(stream.try_clone()?)?;
        Ok((Self(Arc::new(second)), TcpStream::from_std(stream)?))
    }

    /// Ends once the caller has left. It must be called after the request's body has been read.
    pub async fn gone(self) {
        if let Ok(1..) = self.0.peek(&mut [0]).await {
            // Bytes after the request hide its end, which leaves only the time limit.
            return pending().await;
        }
        tokio::time::sleep(GRACE).await;
    }

    /// Gives `None`, and drops `work`, if the caller leaves first.
    pub async fn waits_for<T>(self, work: impl Future<Output = T>) -> Option<T> {
        let (mut work, mut gone) = (pin!(work), pin!(self.gone()));
        poll_fn(|context| match work.as_mut().poll(context) {
            Poll::Ready(done) => Poll::Ready(Some(done)),
            Poll::Pending => gone.as_mut().poll(context).map(|()| None),
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::net;

    use super::*;

    #[test]
    fn work_is_dropped_once_its_caller_has_left() {
        let listener = net::TcpListener::bind("127.0.0.1:0").unwrap();
        let client = net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (accepted, _) = listener.accept().unwrap();
        accepted.set_nonblocking(true).unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        runtime.unwrap().block_on(async {
            let (caller, _stream) = Caller::on(TcpStream::from_std(accepted).unwrap()).unwrap();
            let slow = tokio::time::sleep(GRACE + GRACE / 2);
            assert_eq!(caller.clone().waits_for(slow).await, Some(()));
            drop(client);
            assert_eq!(caller.waits_for(pending::<()>()).await, None);
        });
    }
}
