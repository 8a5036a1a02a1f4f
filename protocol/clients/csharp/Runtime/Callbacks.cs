// Calls into the game's code, so that one that throws costs no other its call.
using System;
using System.Runtime.ExceptionServices;

namespace Gamekeeper
{
    internal sealed class Callbacks
    {
        private ExceptionDispatchInfo firstThrown;

        public void Call<T>(Action<T> callback, T value)
        {
            try
            {
                callback?.Invoke(value);
            }
            catch (Exception thrown)
            {
                firstThrown = firstThrown ?? ExceptionDispatchInfo.Capture(thrown);
            }
        }

        /// <summary>Throws the first exception since the last call, with the stack that it had.</summary>
        public void Rethrow()
        {
            ExceptionDispatchInfo thrown = firstThrown;
            firstThrown = null;
            thrown?.Throw();
        }
    }
}
